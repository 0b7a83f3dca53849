#pragma once

#include <cstdint>
#include <filesystem>
#include <fstream>
#include <memory>
#include <span>
#include <string>
#include <string_view>

namespace croft {

/// Any part of a file, or of bytes in memory, without holding the rest. For one thread at a time. Failures throw an
/// Error located at the file.
class FileBytes {
 public:
  static FileBytes on_disk(const std::filesystem::path& path);
  /// The bytes must outlive it, unless `owner` holds them.
  static FileBytes in_memory(std::string_view bytes, std::shared_ptr<const void> owner = nullptr);

  std::uint64_t size() const { return size_; }
  /// Returns how many bytes there were.
  std::size_t copy(std::uint64_t from, std::span<char> to) const;
  /// It is shorter where the file ends. More than `kMostWholeFileBytes` are refused.
  std::string part(std::uint64_t from, std::uint64_t count) const;
  /// As `hash_text` of all of it.
  std::uint64_t hash() const;

 private:
  std::uint64_t size_ = 0;
  std::string_view memory_;
  std::shared_ptr<const void> owner_;
  std::filesystem::path path_;
  std::shared_ptr<std::ifstream> stream_;
};

}  // namespace croft
