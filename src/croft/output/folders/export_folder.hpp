#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <mutex>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "croft/core/file_lock.hpp"

namespace croft {

/// A folder in someone's project, in which only the files that Croft wrote are Croft's. A ledger there notes each with
/// its hash. Nothing but that ledger's files is ever replaced or deleted, and none that was edited since. Safe for many
/// threads. Members throw an Error located at a file.
class ExportFolder {
 public:
  /// Files that are made together, such as those of a cell.
  class Group {
   public:
    /// `path` is relative, with "/". Several groups may put the same bytes at one path.
    void put(const std::string& path, std::string_view bytes);
    /// For a file that has been written at a `scratch_path`.
    void adopt(const std::string& path, const std::filesystem::path& written);

   private:
    friend class ExportFolder;
    explicit Group(ExportFolder& folder) : folder_(folder) {}

    ExportFolder& folder_;
    std::set<std::string> paths_;
  };

  /// Another export into it waits until this one is destroyed.
  ExportFolder(const std::filesystem::path& folder, bool force);
  ~ExportFolder();
  ExportFolder(const ExportFolder&) = delete;
  ExportFolder& operator=(const ExportFolder&) = delete;

  /// Calls `make`, unless the last export made a group of that name with that key, which must not be 0, and its files
  /// are still there. Returns the note that `make` returned, now or then.
  std::string group(const std::string& name, std::uint64_t key, const std::function<std::string(Group&)>& make);
  std::filesystem::path scratch_path();
  /// Whether it has been put or kept.
  bool has(const std::string& path) const;
  /// Of such a file.
  std::uint64_t hash_of(const std::string& path) const;

  /// Throws an Error that lists the files in the way.
  void finish();
  /// Until now, nothing that was in the folder has changed. Returns how many files it deleted.
  std::size_t publish();

 private:
  struct GroupRecord {
    std::uint64_t key = 0;
    std::string note;
    std::set<std::string> paths;
  };
  struct Ledger {
    /// More than one hash only while files are being replaced.
    std::map<std::string, std::set<std::uint64_t>> files;
    std::map<std::string, GroupRecord> groups;
  };

  static Ledger read_ledger(const std::filesystem::path& file);
  static std::string text_of(const Ledger& ledger);
  /// Notes the file, and returns whether it has to be written.
  bool is_needed(const std::string& path, std::uint64_t hash);
  bool is_in_the_way(const std::string& path) const;

  std::filesystem::path folder_, scratch_;
  FolderLock lock_;
  bool force_;
  Ledger old_, new_;
  mutable std::mutex mutex_;
  std::map<std::string, std::filesystem::path> waiting_;
  std::vector<std::string> stale_;
  std::size_t scratch_files_ = 0;
};

}  // namespace croft
