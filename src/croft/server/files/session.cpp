#include "croft/server/files/session.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "croft/core/error.hpp"
#include "croft/core/files.hpp"
#include "croft/core/hash.hpp"
#include "croft/core/text.hpp"
#include "croft/world/edits/canvas.hpp"

namespace croft::server {
namespace {

constexpr std::string_view kOwnFolder = ".croft/editor";
constexpr std::string_view kUnsavedFile = ".croft/editor/unsaved";

FileView view_of(const std::filesystem::path& folder, std::vector<std::filesystem::path> others) {
  others.push_back(folder);
  return FileView::confined_to(others);
}

void remove_empty_folders(std::filesystem::path folder, const std::filesystem::path& top) {
  for (std::error_code full; folder != top && lies_in(folder, top) && !std::filesystem::is_symlink(folder, full) &&
                             std::filesystem::remove(folder, full);) {
    folder = folder.parent_path();
  }
}

}  // namespace

Session::Session(const std::filesystem::path& world_file, std::vector<std::filesystem::path> asset_folders)
    : folder_(world_file.parent_path()), work_(view_of(folder_, std::move(asset_folders))), history_(folder_) {
  files().check_allowed(folder_ / kUnsavedFile);
  std::error_code read_only;
  std::filesystem::create_directories(folder_ / kOwnFolder, read_only);
  if (lock_.emplace(folder_ / kOwnFolder, std::try_to_lock).is_held_elsewhere()) {
    throw Error({world_file.string()}, "is open in another `croft edit`; use the address that it printed, or end it");
  }
  if (std::filesystem::exists(folder_ / kUnsavedFile, read_only)) {
    restore();
  }
}

void Session::restore() {
  const std::string bytes = read_file(folder_ / kUnsavedFile);
  try {
    const FileView on_disk = files();
    work_.restore(bytes, folder_);
    if (history_.record("Restore unsaved work", on_disk, files())) {
      restoring_notice_ = "Unsaved work from last time has been restored. Save to keep it, or undo to drop it.";
    }
  } catch (const Error& error) {
    const std::string aside = fmt::format("{}-{}", kUnsavedFile, id_text(hash_text(bytes)));
    write_file(folder_ / aside, bytes);
    restoring_notice_ =
        fmt::format("Unsaved work from last time cannot be restored ({}). It is kept as {}.", error.what(), aside);
  }
}

std::vector<std::string> Session::notices() const {
  std::vector<std::string> all{restoring_notice_, keeping_notice_};
  std::erase(all, "");
  return all;
}

void Session::change_to(const FileView& edited) {
  const bool bears = std::ranges::any_of(changed_between(files(), edited),
                                         [&](const auto& path) { return path != folder_ / kCanvasFile; });
  work_.take(edited);
  version_ += bears ? 1 : 0;
  restoring_notice_.clear();
}

const FileView& Session::files_before(const std::string& gesture) const {
  return gesture_ && gesture_->id == gesture ? gesture_->before : files();
}

void Session::edit(const FileView& edited, const std::string& label, const std::string& gesture) {
  const FileView before = files_before(gesture);
  change_to(edited);
  if (gesture_ && gesture_->id == gesture && gesture_->is_recorded) {
    history_.forget_last();
  }
  gesture_.reset();
  const bool is_recorded = history_.record(label, before, files());
  if (!gesture.empty()) {
    gesture_ = {gesture, before, is_recorded};
  }
}

void Session::end_gesture(const std::string& gesture) {
  if (gesture_ && gesture_->id == gesture) {
    gesture_.reset();
  }
}

void Session::cancel_gesture(const std::string& gesture) {
  if (gesture_ && gesture_->id == gesture) {
    edit(FileView(gesture_->before), "", gesture);
    gesture_.reset();
  }
}

void Session::replay(EditHistory::Replayed (EditHistory::*step)(const FileView&)) {
  look_at_disk();
  change_to((history_.*step)(files()).files);
  gesture_.reset();
}

void Session::undo() { replay(&EditHistory::undo); }

void Session::redo() { replay(&EditHistory::redo); }

void Session::save() {
  const FolderLock turn(folder_);
  look_at_disk();
  const FileView::Changes written = files().unsaved();
  work_.save();
  for (const auto& [path, bytes] : written) {
    if (!bytes) {
      remove_empty_folders(path.parent_path(), folder_);
    }
  }
  gesture_.reset();
  restoring_notice_.clear();
  // What was opened from the old view would not be watched on disk.
  version_ += written.empty() ? 0 : 1;
}

void Session::resolve(const std::filesystem::path& file, bool keep_mine) {
  const std::filesystem::path path = (folder_ / file).lexically_normal();
  work_.overrule_disk(path);
  if (!keep_mine) {
    edit(files().reverted(path), fmt::format("Take {} from disk", file.generic_string()), "");
  }
}

bool Session::look_at_disk() {
  if (!files().is_outdated()) {
    return false;
  }
  gesture_.reset();
  work_.refresh();
  ++version_;
  return true;
}

void Session::keep_safe() {
  const std::filesystem::path file = folder_ / kUnsavedFile;
  keeping_notice_.clear();
  try {
    files().check_allowed(file);
    if (std::error_code absent; files().unsaved().empty()) {
      std::filesystem::remove(file, absent);
    } else {
      create_folder(file.parent_path());
      write_file(file, work_.archive(folder_));
    }
  } catch (const Error& error) {
    keeping_notice_ = fmt::format("Unsaved work would not survive the end of `croft edit`: {}", error.what());
  }
}

}  // namespace croft::server
