#pragma once

#include <filesystem>
#include <vector>

#include "croft/core/error.hpp"
#include "croft/core/file_view.hpp"

namespace croft::server {

/// The folders that a world is read from. Croft's own hidden files, and those of version control, are no part of it.
struct Sources {
  /// Real paths, with the world's own first.
  std::vector<std::filesystem::path> folders;
  /// Folders in those that are passed over.
  std::vector<std::filesystem::path> left_out;
  /// Other names that the world may know them by.
  std::vector<std::filesystem::path> aliases;

  /// It changes when a file does, by its name, size and time.
  std::uint64_t stamp() const;
};

/// The sources as they were at one moment, so that people can go on editing during a build. It is made of hard links
/// where it can be, which hold because Croft replaces a file and never writes into one.
class Snapshot {
 public:
  /// `root` is made, and deleted with this. Throws an Error.
  Snapshot(const Sources& sources, std::filesystem::path root);
  ~Snapshot();
  Snapshot(const Snapshot&) = delete;
  Snapshot& operator=(const Snapshot&) = delete;

  std::filesystem::path path_of(const std::filesystem::path& source) const { return root_ / source.relative_path(); }
  /// It reads nothing but the snapshot and its sources.
  const FileView& files() const { return files_; }
  std::uint64_t stamp() const { return stamp_; }
  /// With the places that they would have in the sources.
  std::vector<Diagnostic> as_in_sources(std::vector<Diagnostic> problems) const;

 private:
  std::filesystem::path root_;
  FileView files_;
  std::uint64_t stamp_ = 0;
};

}  // namespace croft::server
