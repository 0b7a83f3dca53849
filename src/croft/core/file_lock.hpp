#pragma once

#include <filesystem>

namespace croft {

/// Keeps other processes and threads that ask for the same folder waiting, until it is destroyed or its process dies.
/// Where the file system has no locks, it does nothing.
class FolderLock {
 public:
  explicit FolderLock(const std::filesystem::path& folder);
  ~FolderLock();
  FolderLock(const FolderLock&) = delete;
  FolderLock& operator=(const FolderLock&) = delete;

 private:
  int descriptor_;
};

}  // namespace croft
