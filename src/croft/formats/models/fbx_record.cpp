#include "croft/formats/models/fbx_record.hpp"

#include <zlib.h>

#include <algorithm>
#include <limits>

#include "croft/core/error.hpp"

namespace croft {
namespace {

using namespace std::string_view_literals;

// Autodesk's reader checks the id at the top and the one at the foot against the time. These three go together.
constexpr std::string_view kFbxTime = "1970-01-01 10:00:00:000";
constexpr std::string_view kFbxId = "\x28\xb3\x2a\xeb\xb6\x24\xcc\xc2\xbf\xc8\xb0\x2a\xa9\x2b\xfc\xf1";
constexpr std::string_view kFbxFootId = "\xfa\xbc\xab\x09\xd0\xc8\xd4\x66\xb1\x76\xfb\x83\x1c\xf7\x26\x7e";

constexpr std::string_view kFbxStart = "Kaydara FBX Binary  \0\x1a\0"sv;
constexpr std::string_view kFbxEnd = "\xf8\x5a\x8c\x6a\xde\xf5\xd9\x7e\xec\xe9\x0c\xe3\x75\x8f\x29\x0b";
// A list of records ends with one of zeros.
constexpr std::size_t kFbxEmptyRecord = 13;

std::uint32_t fbx_size(std::size_t size) {
  if (size > std::numeric_limits<std::int32_t>::max()) {
    throw Error("the FBX file would take more than 2 GiB; write a part of the world with --region");
  }
  return static_cast<std::uint32_t>(size);
}

}  // namespace

void FbxRecord::put(bool value) {
  append('C');
  append(static_cast<std::uint8_t>(value));
}

void FbxRecord::put(std::int32_t value) {
  append('I');
  append(value);
}

void FbxRecord::put(std::int64_t value) {
  append('L');
  append(value);
}

void FbxRecord::put(double value) {
  append('D');
  append(value + 0.0);
}

void FbxRecord::put(std::string_view text) {
  append('S');
  append(fbx_size(text.size()));
  values_ += text;
}

void FbxRecord::put(Raw raw) {
  append('R');
  append(fbx_size(raw.bytes.size()));
  values_ += raw.bytes;
}

void FbxRecord::put(const std::vector<std::int32_t>& list) {
  put_list('i', list.size(), std::as_bytes(std::span(list)));
}

void FbxRecord::put(const std::vector<double>& list) { put_list('d', list.size(), std::as_bytes(std::span(list))); }

void FbxRecord::put_list(char type, std::size_t count, std::span<const std::byte> bytes) {
  // Starting the compressor costs more than it saves on a short list.
  constexpr std::size_t kLeastCompressed = 1024;
  const bool is_compressed = fbx_size(bytes.size()) >= kLeastCompressed;
  std::string stored(reinterpret_cast<const char*>(bytes.data()), bytes.size());
  if (is_compressed) {
    uLongf size = compressBound(bytes.size());
    stored.resize(size);
    ensure(compress2(reinterpret_cast<Bytef*>(stored.data()), &size, reinterpret_cast<const Bytef*>(bytes.data()),
                     bytes.size(), Z_BEST_SPEED) == Z_OK,
           "there is room to compress a list");
    stored.resize(size);
  }
  append(type);
  append(fbx_size(count));
  append(static_cast<std::uint32_t>(is_compressed));
  append(fbx_size(stored.size()));
  values_ += stored;
}

void FbxRecord::write(ByteWriter& file) const {
  const std::size_t start = file.bytes().size();
  file.put(std::uint32_t{0});
  file.put(count_);
  file.put(fbx_size(values_.size()));
  file.put(static_cast<std::uint8_t>(name_.size()));
  file.bytes() += name_;
  file.bytes() += values_;
  std::ranges::for_each(children_, [&](const FbxRecord& child) { child.write(file); });
  if (!children_.empty() || count_ == 0) {
    file.extend(kFbxEmptyRecord);
  }
  const std::uint32_t end = fbx_size(file.bytes().size());
  std::memcpy(file.bytes().data() + start, &end, sizeof end);
}

std::string fbx_bytes(const FbxRecord& header, std::span<const FbxRecord> records) {
  ByteWriter file;
  file.bytes() += kFbxStart;
  file.put(kFbxVersion);
  header.write(file);
  FbxRecord("FileId", FbxRecord::Raw{kFbxId}).write(file);
  FbxRecord("CreationTime", kFbxTime).write(file);
  std::ranges::for_each(records, [&](const FbxRecord& record) { record.write(file); });
  file.extend(kFbxEmptyRecord);
  file.bytes() += kFbxFootId;
  file.extend(4);
  file.extend(16 - file.bytes().size() % 16);
  file.put(kFbxVersion);
  file.extend(120);
  file.bytes() += kFbxEnd;
  return std::move(file.bytes());
}

}  // namespace croft
