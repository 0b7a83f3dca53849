#include "croft/core/files.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <strings.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <cstdio>
#include <memory>
#include <random>
#include <system_error>
#include <utility>

#include "croft/core/error.hpp"
#include "croft/core/paths.hpp"

namespace croft {
namespace {

constexpr std::size_t kCopyBytes = std::size_t{1} << 20;

std::string system_reason() { return std::generic_category().message(errno); }

std::filesystem::path temporary_beside(const std::filesystem::path& path) {
  static std::atomic<unsigned> made;
  // Machines that share a folder may well have the same process ids.
  static const std::uint64_t process = std::uint64_t{std::random_device()()} << 32 | static_cast<unsigned>(getpid());
  return path.parent_path() / utf8_path(fmt::format(".croft-{:x}-{}.tmp", process, made++));
}

}  // namespace

std::filesystem::path real_path(const std::filesystem::path& path) {
  std::error_code problem;
  const std::filesystem::path real =
      std::filesystem::weakly_canonical(std::filesystem::absolute(path.empty() ? "." : path, problem), problem);
  // Past a part that does not exist, ".." is taken by its spelling, and may lead back to a link.
  const std::filesystem::path again = std::filesystem::weakly_canonical(real, problem);
  return again.has_filename() ? again : again.parent_path();
}

bool lies_in(const std::filesystem::path& path, const std::filesystem::path& folder) {
  return !folder.empty() && std::ranges::mismatch(folder, path).in1 == folder.end();
}

void refuse_unreadable_file(const std::filesystem::path& path) {
  if (errno != ENOENT) {
    throw Error({utf8(path)}, fmt::format("cannot be read ({}); check the path and its rights", system_reason()));
  }
  // A world made on Windows or macOS may not have had to mind letter case.
  std::error_code problem;
  for (std::filesystem::directory_iterator entry(path.has_parent_path() ? path.parent_path() : ".", problem);
       !problem && entry != end(entry); entry.increment(problem)) {
    if (const std::filesystem::path name = entry->path().filename();
        name != path.filename() && strcasecmp(name.c_str(), path.filename().c_str()) == 0) {
      throw Error({utf8(path)},
                  fmt::format(R"(there is no such file; letter case matters, so write "{}")", utf8(name)));
    }
  }
  throw Error({utf8(path)}, "there is no such file; check the path, which is relative to the file that names it");
}

std::uint64_t size_of_file(const std::filesystem::path& path) {
  struct stat status{};
  if (stat(path.c_str(), &status) != 0) {
    refuse_unreadable_file(path);
  }
  if (!S_ISREG(status.st_mode)) {
    throw Error({utf8(path)}, "is a folder or a device; name a file");
  }
  return static_cast<std::uint64_t>(status.st_size);
}

bool is_too_large_to_hold(const std::filesystem::path& path) {
  std::error_code problem;
  const std::uintmax_t size = std::filesystem::file_size(path, problem);
  return !problem && size > kMostWholeFileBytes;
}

void check_size_to_hold(const std::filesystem::path& path, std::uint64_t size) {
  if (size > kMostWholeFileBytes) {
    throw Error({utf8(path)},
                fmt::format("has {} bytes, and the limit for a file that is read whole is {} GiB; split it, or save "
                            "heights as TIFF or RAW, which are read in parts",
                            size, kMostWholeFileBytes >> 30));
  }
}

std::string read_file(const std::filesystem::path& path) {
  // Asked before opening, since opening a pipe waits for a writer.
  const std::uint64_t size = size_of_file(path);
  check_size_to_hold(path, size);
  const auto close = [](std::FILE* open) { std::fclose(open); };
  const std::unique_ptr<std::FILE, decltype(close)> file(std::fopen(path.c_str(), "rbe"));
  if (!file) {
    refuse_unreadable_file(path);
  }
  std::string bytes(size, '\0');
  bytes.resize(std::fread(bytes.data(), 1, bytes.size(), file.get()));
  if (std::ferror(file.get()) != 0) {
    refuse_unreadable_file(path);
  }
  return bytes;
}

std::vector<std::filesystem::path> files_in(const std::filesystem::path& folder, std::string_view ending) {
  std::vector<std::filesystem::path> files;
  std::error_code problem;
  for (std::filesystem::directory_iterator entry(folder, problem); !problem && entry != end(entry);
       entry.increment(problem)) {
    const bool fits = strcasecmp(entry->path().extension().c_str(), std::string(ending).c_str()) == 0;
    if (fits && !utf8(entry->path().filename()).starts_with('.')) {
      files.push_back(entry->path());
    }
  }
  if (problem) {
    throw Error({utf8(folder)}, fmt::format("cannot be listed ({}); name a folder", problem.message()));
  }
  std::ranges::sort(files);
  return files;
}

void create_folder(const std::filesystem::path& path) {
  std::error_code error;
  if (!path.empty()) {
    std::filesystem::create_directories(path, error);
  }
  if (error) {
    throw Error({utf8(path)}, fmt::format("cannot be made a folder ({}); choose another path", error.message()));
  }
}

void delete_abandoned_files(const std::filesystem::path& folder) {
  std::error_code problem;
  for (std::filesystem::directory_iterator entry(folder, problem); !problem && entry != end(entry);
       entry.increment(problem)) {
    if (const std::string name = utf8(entry->path().filename());
        name.starts_with(".croft-") && name.ends_with(".tmp")) {
      const int descriptor = open(entry->path().c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC);
      if (flock(descriptor, LOCK_EX | LOCK_NB) == 0) {
        unlink(entry->path().c_str());
      }
      close(descriptor);
    }
  }
}

PendingFile::PendingFile(std::filesystem::path path) : path_(std::move(path)), temporary_(temporary_beside(path_)) {
  // Publishing renames over the path, which would destroy a device or a pipe.
  if (struct stat status{}; stat(path_.c_str(), &status) == 0 && !S_ISREG(status.st_mode)) {
    throw Error({utf8(path_)}, "is a folder or a device, so it cannot be written as a file; choose another path");
  }
  // A file with no name leaves no litter after a kill. It is given its name through /proc, and not every file system
  // offers one.
  if (access("/proc/self/fd", X_OK) == 0) {
    descriptor_ =
        open(path_.has_parent_path() ? path_.parent_path().c_str() : ".", O_TMPFILE | O_RDWR | O_CLOEXEC, 0666);
  }
  if (descriptor_ < 0) {
    descriptor_ = open(temporary_.c_str(), O_CREAT | O_TRUNC | O_RDWR | O_CLOEXEC, 0666);
    named_ = true;
  }
  if (descriptor_ < 0) {
    fail();
  }
  // Shows that it is not abandoned.
  flock(descriptor_, LOCK_EX);
}

PendingFile::~PendingFile() {
  close(descriptor_);
  if (named_) {
    unlink(temporary_.c_str());
  }
}

void PendingFile::fail() const {
  throw Error({utf8(path_)},
              fmt::format("cannot be written ({}); check the folder, its rights and the free space", system_reason()));
}

void PendingFile::append(std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = write(descriptor_, bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) {
      fail();
    }
    if (written > 0) {
      bytes.remove_prefix(static_cast<std::size_t>(written));
      size_ += static_cast<std::uint64_t>(written);
    }
  }
}

void PendingFile::append(const PendingFile& other) {
  std::string bytes(kCopyBytes, '\0');
  for (std::uint64_t at = 0; at < other.size_;) {
    const ssize_t got = pread(other.descriptor_, bytes.data(), bytes.size(), static_cast<off_t>(at));
    if (got <= 0) {
      fail();
    }
    append({bytes.data(), static_cast<std::size_t>(got)});
    at += static_cast<std::uint64_t>(got);
  }
}

void PendingFile::publish() {
  if (!named_) {
    const std::string link = fmt::format("/proc/self/fd/{}", descriptor_);
    unlink(temporary_.c_str());
    if (linkat(AT_FDCWD, link.c_str(), AT_FDCWD, temporary_.c_str(), AT_SYMLINK_FOLLOW) != 0) {
      fail();
    }
    named_ = true;
  }
  if (rename(temporary_.c_str(), path_.c_str()) != 0) {
    fail();
  }
  named_ = false;
}

void write_file(const std::filesystem::path& path, std::string_view bytes) {
  PendingFile file(path);
  file.append(bytes);
  file.publish();
}

}  // namespace croft
