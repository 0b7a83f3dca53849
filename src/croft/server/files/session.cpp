#include "croft/server/files/session.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "croft/core/error.hpp"
#include "croft/core/files.hpp"
#include "croft/core/hash.hpp"
#include "croft/core/paths.hpp"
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
    : folder_(world_file.parent_path()), work_(view_of(folder_, std::move(asset_folders))) {
  files().check_allowed(folder_ / kUnsavedFile);
  std::error_code read_only;
  std::filesystem::create_directories(folder_ / kOwnFolder, read_only);
  if (lock_.emplace(folder_ / kOwnFolder, std::try_to_lock).is_held_elsewhere()) {
    throw Error({utf8(world_file)},
                "is open in another `croft edit` or `croft serve`; use the address that it printed, or end it");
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
    if (desk_of("").history.record("Restore unsaved work", on_disk, files())) {
      restoring_notice_ = "Unsaved work from last time has been restored. Save to keep it, or undo to drop it.";
    }
  } catch (const Error& error) {
    const std::string aside = fmt::format("{}-{}", kUnsavedFile, id_text(hash_text(bytes)));
    write_file(folder_ / utf8_path(aside), bytes);
    restoring_notice_ =
        fmt::format("Unsaved work from last time cannot be restored ({}). It is kept as {}.", error.what(), aside);
  }
}

std::vector<std::string> Session::notices() const {
  std::vector<std::string> all{restoring_notice_, keeping_notice_};
  std::erase(all, "");
  return all;
}

Session::Desk& Session::desk_of(const std::string& author) {
  return desks_.try_emplace(author, Desk{EditHistory(folder_)}).first->second;
}

Session::Gesture* Session::gesture_of(const std::string& author, const std::string& id) {
  std::optional<Gesture>& gesture = desk_of(author).gesture;
  return gesture && gesture->id == id ? &*gesture : nullptr;
}

std::vector<std::string> Session::authors() const {
  std::vector<std::string> names(desks_.size());
  std::ranges::transform(desks_, names.begin(), [](const auto& desk) { return desk.first; });
  return names;
}

void Session::change_to(const FileView& edited, const Author& author) {
  const std::vector<std::filesystem::path> changed = changed_between(files(), edited);
  if (author.admit) {
    author.admit(changed);
  }
  work_.take(edited);
  version_ += std::ranges::any_of(changed, [&](const auto& path) { return path != folder_ / kCanvasFile; }) ? 1 : 0;
  restoring_notice_.clear();
  // To take such a gesture back would take this change with it.
  for (auto& [name, desk] : desks_) {
    for (const std::filesystem::path& path : changed) {
      if (name != author.name && desk.gesture && desk.gesture->before.contains(path)) {
        desk.gesture.reset();
      }
    }
  }
}

FileView Session::files_before(const std::string& gesture, const std::string& author) {
  FileView before = files();
  if (const Gesture* going_on = gesture_of(author, gesture)) {
    std::ranges::for_each(going_on->before, [&](const auto& file) { before = before.with(file.first, file.second); });
  }
  return before;
}

void Session::edit(const FileView& edited, const std::string& label, const std::string& gesture, const Author& author) {
  const FileView before = files_before(gesture, author.name);
  change_to(edited, author);
  Desk& desk = desk_of(author.name);
  if (const Gesture* going_on = gesture_of(author.name, gesture); going_on != nullptr && going_on->is_recorded) {
    desk.history.forget_last();
  }
  desk.gesture.reset();
  Gesture next{gesture, {}, desk.history.record(label, before, files())};
  if (!gesture.empty()) {
    for (const std::filesystem::path& path : changed_between(before, files())) {
      next.before[path] = before.version(path) ? std::optional(before.read(path)) : std::nullopt;
    }
    desk.gesture = std::move(next);
  }
}

void Session::end_gesture(const std::string& gesture, const std::string& author) {
  if (gesture_of(author, gesture) != nullptr) {
    desk_of(author).gesture.reset();
  }
}

void Session::cancel_gesture(const std::string& gesture, const Author& author) {
  if (gesture_of(author.name, gesture) != nullptr) {
    edit(files_before(gesture, author.name), "", gesture, author);
    end_gesture(gesture, author.name);
  }
}

void Session::replay(Step step, Step back, const Author& author) {
  look_at_disk();
  Desk& desk = desk_of(author.name);
  const FileView replayed = (desk.history.*step)(files()).files;
  try {
    change_to(replayed, author);
  } catch (const Error&) {
    (desk.history.*back)(replayed);
    throw;
  }
  desk.gesture.reset();
}

void Session::undo(const Author& author) { replay(&EditHistory::undo, &EditHistory::redo, author); }

void Session::redo(const Author& author) { replay(&EditHistory::redo, &EditHistory::undo, author); }

void Session::save(const std::string& author) {
  const FolderLock turn(folder_);
  look_at_disk();
  const FileView::Changes written = files().unsaved();
  work_.save();
  for (const auto& [path, bytes] : written) {
    if (!bytes) {
      remove_empty_folders(path.parent_path(), folder_);
    }
  }
  // So that a later change to them on disk is seen as one.
  std::ranges::for_each(written, [&](const auto& file) { files().version(file.first); });
  desk_of(author).gesture.reset();
  restoring_notice_.clear();
  // What was opened from the old view would not be watched on disk.
  version_ += written.empty() ? 0 : 1;
}

void Session::resolve(const std::filesystem::path& file, bool keep_mine, const Author& author) {
  const std::filesystem::path path = (folder_ / file).lexically_normal();
  if (author.admit && conflicts().contains(path)) {
    author.admit({&path, 1});
  }
  work_.overrule_disk(path);
  if (!keep_mine) {
    edit(files().reverted(path), fmt::format("Take {} from disk", utf8(file)), "", author);
  }
}

bool Session::look_at_disk() {
  if (!files().is_outdated()) {
    return false;
  }
  const FileView old = files();
  work_.refresh();
  // A gesture goes on unless one of its own files has changed under it.
  const auto is_as_it_was = [&](const auto& file) {
    try {
      return !conflicts().contains(file.first) && old.version(file.first) == files().version(file.first);
    } catch (const Error&) {
      return false;
    }
  };
  for (auto& [name, desk] : desks_) {
    if (desk.gesture && !std::ranges::all_of(desk.gesture->before, is_as_it_was)) {
      desk.gesture.reset();
    }
  }
  ++disk_changes_;
  ++version_;
  return true;
}

bool Session::keep_safe() {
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
    keeping_notice_ = fmt::format("Unsaved work would not survive the end of the server: {}", error.what());
  }
  return keeping_notice_.empty();
}

}  // namespace croft::server
