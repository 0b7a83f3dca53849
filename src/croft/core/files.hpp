#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace croft {

/// Those with that ending, in any letter case, in order of name. Hidden ones, which editors leave about, are left out.
std::vector<std::filesystem::path> files_in(const std::filesystem::path& folder, std::string_view ending);

/// Absolute, with every link followed. The file need not exist. It is empty if that cannot be worked out.
std::filesystem::path real_path(const std::filesystem::path& path);

/// Whether a path is the folder or lies under it. Both must be normal.
bool lies_in(const std::filesystem::path& path, const std::filesystem::path& folder);

/// Throws an Error located at the file, unless it is an ordinary one.
std::uint64_t size_of_file(const std::filesystem::path& path);
/// Throws that Error, for what the system has just refused.
[[noreturn]] void refuse_unreadable_file(const std::filesystem::path& path);

/// The largest file that is read whole: twice the floats of the largest image, and above any model that is exported.
constexpr std::uint64_t kMostWholeFileBytes = std::uint64_t{16} << 30;
/// False if there is no such file.
bool is_too_large_to_hold(const std::filesystem::path& path);
/// Throws an Error located at the file, if that many of its bytes are more than may be held.
void check_size_to_hold(const std::filesystem::path& path, std::uint64_t size);

/// All of a file's bytes. Throws an Error located at the file.
std::string read_file(const std::filesystem::path& path);

/// Creates a folder and those above it. Throws an Error located at the folder.
void create_folder(const std::filesystem::path& path);

/// Deletes what a `PendingFile` leaves in a folder if its process is killed just as it is published.
void delete_abandoned_files(const std::filesystem::path& folder);

/// A file that appears under its name only when it is complete. Until `publish`, whatever had that name stays as it
/// was, even if the process is killed; an unpublished file vanishes. Failures throw an Error located at the file.
class PendingFile {
 public:
  explicit PendingFile(std::filesystem::path path);
  ~PendingFile();
  PendingFile(const PendingFile&) = delete;
  PendingFile& operator=(const PendingFile&) = delete;

  void append(std::string_view bytes);
  /// Appends all that `other` holds, without passing it through memory at once.
  void append(const PendingFile& other);
  std::uint64_t size() const { return size_; }
  void publish();

 private:
  [[noreturn]] void fail() const;

  std::filesystem::path path_;
  std::filesystem::path temporary_;
  bool named_ = false;
  int descriptor_ = -1;
  std::uint64_t size_ = 0;
};

/// Replaces a file in one step.
void write_file(const std::filesystem::path& path, std::string_view bytes);

}  // namespace croft
