#include "croft/server/frame.hpp"

#include <nlohmann/json.hpp>

#include "croft/core/hash.hpp"
#include "croft/formats/byte_stream.hpp"

namespace croft::server {
namespace {

constexpr std::size_t kArrayAlignment = 8;

}  // namespace

Json Arrays::add(const TypedArray& array) {
  const std::size_t start = bytes_.size();
  // With at least one byte of padding, so that a message with only empty arrays is seen to have some.
  bytes_.append(array.bytes).append(kArrayAlignment - array.bytes.size() % kArrayAlignment, '\0');
  return {{"$array", Json::array({array.type, start, array.bytes.size() / array.width})}};
}

std::uint64_t Arrays::hash(const Json& message) const {
  return combine(hash_text(json_text(message)), hash_text(bytes_));
}

Frame Arrays::frame(const Json& message) const { return frame_of_text(json_text(message)); }

Frame Arrays::frame_of_text(std::string text) const {
  text.append((kArrayAlignment - text.size() % kArrayAlignment) % kArrayAlignment, ' ');
  ByteWriter writer;
  writer.put(static_cast<std::uint32_t>(text.size()));
  writer.put(static_cast<std::uint32_t>(bytes_.size()));
  return std::make_shared<const std::string>(std::move(writer.bytes().append(text).append(bytes_)));
}

Frame frame_of(const Json& message) { return Arrays().frame(message); }

}  // namespace croft::server
