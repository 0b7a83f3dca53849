#include "croft/core/file_lock.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>

namespace croft {

FolderLock::FolderLock(const std::filesystem::path& folder) : descriptor_(open(folder.c_str(), O_RDONLY | O_CLOEXEC)) {
  while (flock(descriptor_, LOCK_EX) != 0 && errno == EINTR) {
  }
}

FolderLock::FolderLock(const std::filesystem::path& folder, std::try_to_lock_t /*unused*/)
    : descriptor_(open(folder.c_str(), O_RDONLY | O_CLOEXEC)),
      is_held_elsewhere_(flock(descriptor_, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {}

FolderLock::~FolderLock() { close(descriptor_); }

}  // namespace croft
