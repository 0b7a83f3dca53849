#pragma once

#include <filesystem>
#include <mutex>

namespace croft {

/// Keeps other processes and threads that ask for the same folder waiting, until it is destroyed or its process dies.
/// Where the file system has no locks, it does nothing.
class FolderLock {
 public:
  explicit FolderLock(const std::filesystem::path& folder);
  /// Does not wait.
  FolderLock(const std::filesystem::path& folder, std::try_to_lock_t);
  ~FolderLock();
  FolderLock(const FolderLock&) = delete;
  FolderLock& operator=(const FolderLock&) = delete;

  bool is_held_elsewhere() const { return is_held_elsewhere_; }

 private:
  int descriptor_;
  bool is_held_elsewhere_ = false;
};

}  // namespace croft
