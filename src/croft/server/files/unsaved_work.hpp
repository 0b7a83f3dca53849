#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>

#include "croft/core/file_view.hpp"

namespace croft::server {

/// A world's files with the changes that are not yet saved, and what each changed file was on disk when it was changed.
class UnsavedWork {
 public:
  /// `files` has no changes.
  explicit UnsavedWork(FileView files) : files_(std::move(files)) {}

  /// Only the files that differ from the disk are among its changes.
  const FileView& files() const { return files_; }
  /// The changed files that have also been changed on disk, in a way that cannot be merged.
  const std::set<std::filesystem::path>& conflicts() const { return conflicts_; }

  /// `edited` has been made from this or an earlier `files()`.
  void take(const FileView& edited);
  /// Takes in what is on disk now, under the changes.
  void refresh();
  /// Ends a conflict: the file as it is here will replace the one on disk.
  void overrule_disk(const std::filesystem::path& path);
  /// Throws an Error, and writes nothing, while there are conflicts.
  void save();

  /// The changes, as a file. Paths in it are from `folder`, so that it moves with the world.
  std::string archive(const std::filesystem::path& folder) const;
  /// Throws an Error, and changes nothing, if it is damaged or names a file that may not be changed.
  void restore(const std::string& bytes, const std::filesystem::path& folder);

 private:
  using Bytes = std::optional<std::string>;

  Bytes on_disk(const std::filesystem::path& path) const;
  void reconcile(const std::filesystem::path& path);

  FileView files_;
  std::map<std::filesystem::path, Bytes> bases_;
  std::set<std::filesystem::path> conflicts_;
};

}  // namespace croft::server
