#include "croft/formats/byte_stream.hpp"

#include <fmt/core.h>

#include "croft/core/error.hpp"
#include "croft/core/hash.hpp"

namespace croft {

void ByteReader::require(bool holds) {
  if (!holds) {
    throw Error("is damaged or cut short; delete it, and build again");
  }
}

std::size_t ByteReader::get_count() {
  const auto count = get<std::uint64_t>();
  require(count <= rest_.size());
  return count;
}

std::string_view ByteReader::take(std::size_t count) {
  require(count <= rest_.size());
  const std::string_view taken = rest_.substr(0, count);
  rest_.remove_prefix(count);
  return taken;
}

ByteWriter start_sealed(const Seal& seal) {
  ByteWriter writer;
  writer.bytes() = seal.magic;
  writer.put(seal.version);
  return writer;
}

std::string sealed(ByteWriter writer) {
  writer.put(hash_text(writer.bytes()));
  return std::move(writer.bytes());
}

ByteReader unsealed(std::string_view file, const Seal& seal) {
  ByteReader::require(file.starts_with(seal.magic) && file.size() >= seal.magic.size() + 12);
  const std::string_view body = file.substr(0, file.size() - sizeof(std::uint64_t));
  ByteReader::require(ByteReader(file.substr(body.size())).get<std::uint64_t>() == hash_text(body));
  ByteReader reader(body.substr(seal.magic.size()));
  if (const auto version = reader.get<std::uint32_t>(); version != seal.version) {
    throw Error(fmt::format("has format {}, and this Croft reads {}; use a newer Croft", version, seal.version));
  }
  return reader;
}

}  // namespace croft
