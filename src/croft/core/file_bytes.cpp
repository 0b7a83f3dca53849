#include "croft/core/file_bytes.hpp"

#include <xxhash.h>

#include <algorithm>
#include <utility>

#include "croft/core/error.hpp"
#include "croft/core/files.hpp"
#include "croft/core/hash.hpp"

namespace croft {

FileBytes FileBytes::on_disk(const std::filesystem::path& path) {
  FileBytes file;
  file.size_ = size_of_file(path);
  file.path_ = path;
  file.stream_ = std::make_shared<std::ifstream>(path, std::ios::binary);
  if (!*file.stream_) {
    refuse_unreadable_file(path);
  }
  return file;
}

FileBytes FileBytes::in_memory(std::string_view bytes, std::shared_ptr<const void> owner) {
  FileBytes file;
  file.size_ = bytes.size();
  file.memory_ = bytes;
  file.owner_ = std::move(owner);
  return file;
}

std::size_t FileBytes::copy(std::uint64_t from, std::span<char> to) const {
  if (from >= size_) {
    return 0;
  }
  if (!stream_) {
    return memory_.copy(to.data(), to.size(), from);
  }
  stream_->clear();
  stream_->seekg(static_cast<std::streamoff>(from));
  if (stream_->read(to.data(), static_cast<std::streamsize>(to.size())).bad()) {
    refuse_unreadable_file(path_);
  }
  return static_cast<std::size_t>(stream_->gcount());
}

std::string FileBytes::part(std::uint64_t from, std::uint64_t count) const {
  count = std::min(count, size_ - std::min(from, size_));
  check_size_to_hold(path_, count);
  std::string bytes(count, '\0');
  bytes.resize(copy(from, bytes));
  return bytes;
}

std::uint64_t FileBytes::hash() const {
  constexpr std::uint64_t kAtOnce = 1 << 20;
  if (size_ <= kAtOnce) {
    return hash_text(part(0, size_));
  }
  const std::unique_ptr<XXH3_state_t, decltype(&XXH3_freeState)> state(XXH3_createState(), XXH3_freeState);
  XXH3_64bits_reset(state.get());
  std::string piece(kAtOnce, '\0');
  for (std::uint64_t at = 0; at < size_; at += kAtOnce) {
    const std::size_t count = copy(at, piece);
    XXH3_64bits_update(state.get(), piece.data(), count);
  }
  return XXH3_64bits_digest(state.get());
}

}  // namespace croft
