#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "croft/core/file_lock.hpp"
#include "croft/server/files/unsaved_work.hpp"
#include "croft/world/edit_history.hpp"

namespace croft::server {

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
  const EditHistory& history() const { return history_; }
  /// What the user should know about the safety of their work.
  std::vector<std::string> notices() const;
  /// Rises with each change that may bear on what is built.
  std::uint64_t version() const { return version_; }

  /// Edits in a row with the same `gesture`, if it is not empty, are one step of undo.
  void edit(const FileView& edited, const std::string& label, const std::string& gesture);
  /// The files as they were before that gesture, if it is going on; else as they are.
  const FileView& files_before(const std::string& gesture) const;
  void end_gesture(const std::string& gesture);
  void cancel_gesture(const std::string& gesture);

  void undo();
  void redo();
  void save();
  void resolve(const std::filesystem::path& file, bool keep_mine);

  /// Returns whether anything has changed there.
  bool look_at_disk();
  /// Writes the unsaved work to the folder .croft, so that it outlives the process. A failure becomes a notice.
  void keep_safe();

 private:
  struct Gesture {
    std::string id;
    FileView before;
    bool is_recorded = false;
  };

  void restore();
  void change_to(const FileView& edited);
  void replay(EditHistory::Replayed (EditHistory::*step)(const FileView&));

  std::filesystem::path folder_;
  UnsavedWork work_;
  std::optional<FolderLock> lock_;
  EditHistory history_;
  std::optional<Gesture> gesture_;
  std::uint64_t version_ = 1;
  std::string restoring_notice_, keeping_notice_;
};

}  // namespace croft::server
