#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "croft/core/file_lock.hpp"
#include "croft/server/files/unsaved_work.hpp"
#include "croft/world/edit_history.hpp"

namespace croft::server {

/// Who makes a change. Each has their own undo and gesture.
struct Author {
  std::string name;
  /// Is shown the files that are about to change, and may throw an Error to refuse.
  std::function<void(std::span<const std::filesystem::path>)> admit;
};

/// A world's files while they are being edited: their changes, undo, saving, and what happens to them on disk. One call
/// at a time. A member that throws an Error has changed nothing.
class Session {
 public:
  /// `world_file` is absolute. Nothing is read or written outside its folder and the `asset_folders`. Work that was
  /// left unsaved is restored. Throws an Error if another session has the world.
  Session(const std::filesystem::path& world_file, std::vector<std::filesystem::path> asset_folders);

  const std::filesystem::path& folder() const { return folder_; }
  const FileView& files() const { return work_.files(); }
  const std::set<std::filesystem::path>& conflicts() const { return work_.conflicts(); }
  const EditHistory& history(const std::string& author = "") { return desk_of(author).history; }
  /// Those who have changed anything.
  std::vector<std::string> authors() const;
  /// What the user should know about the safety of their work.
  std::vector<std::string> notices() const;
  /// Rises with each change that may bear on what is built.
  std::uint64_t version() const { return version_; }

  /// Rises each time that something else is found to have changed the files.
  std::uint64_t disk_changes() const { return disk_changes_; }

  /// Edits in a row with the same `gesture`, if it is not empty, are one step of undo.
  void edit(const FileView& edited, const std::string& label, const std::string& gesture, const Author& author = {});
  /// The files without what that gesture has done, if it is going on; else as they are.
  FileView files_before(const std::string& gesture, const std::string& author = "");
  void end_gesture(const std::string& gesture, const std::string& author = "");
  void cancel_gesture(const std::string& gesture, const Author& author = {});

  // These refuse if a file has since been changed by someone else.
  void undo(const Author& author = {});
  void redo(const Author& author = {});
  /// It ends the author's gesture, and no other.
  void save(const std::string& author = "");
  void resolve(const std::filesystem::path& file, bool keep_mine, const Author& author = {});
  /// For when what has been shown is not what the files hold.
  void raise_version() { ++version_; }

  /// Returns whether anything has changed there.
  bool look_at_disk();
  /// Writes the unsaved work to the folder .croft, so that it outlives the process. A failure becomes a notice,
  /// and it returns false.
  bool keep_safe();

 private:
  struct Gesture {
    std::string id;
    /// Of each file that it has changed.
    std::map<std::filesystem::path, std::optional<std::string>> before;
    bool is_recorded = false;
  };
  struct Desk {
    EditHistory history;
    std::optional<Gesture> gesture;
  };
  using Step = EditHistory::Replayed (EditHistory::*)(const FileView&);

  Desk& desk_of(const std::string& author);
  /// Null unless it is going on.
  Gesture* gesture_of(const std::string& author, const std::string& id);
  void restore();
  void change_to(const FileView& edited, const Author& author);
  void replay(Step step, Step back, const Author& author);

  std::filesystem::path folder_;
  UnsavedWork work_;
  std::optional<FolderLock> lock_;
  std::map<std::string, Desk> desks_;
  std::uint64_t version_ = 1, disk_changes_ = 0;
  std::string restoring_notice_, keeping_notice_;
};

}  // namespace croft::server
