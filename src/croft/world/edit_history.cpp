#include "croft/world/edit_history.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "croft/core/error.hpp"
#include "croft/core/paths.hpp"
#include "croft/core/spelling.hpp"
#include "croft/formats/byte_stream.hpp"

namespace croft {
namespace {

constexpr Seal kHistorySeal{"CROFTHIS"};
constexpr std::string_view kHistoryFile = ".croft/history";
constexpr std::size_t kMostEditsKept = 1000;

bool stays_inside(const std::filesystem::path& path) {
  return !path.empty() && !path.has_root_path() && std::ranges::count(path, std::filesystem::path("..")) == 0;
}

}  // namespace

EditHistory::EditHistory(const std::filesystem::path& folder) : folder_((folder / ".").lexically_normal()) {}

bool EditHistory::record(std::string label, const FileView& before, const FileView& after) {
  Edit edit{std::move(label)};
  for (const std::filesystem::path& path : changed_between(before, after)) {
    const std::string was = before.version(path) ? before.read(path) : "";
    const std::string now = after.version(path) ? after.read(path) : "";
    const std::size_t head = std::ranges::mismatch(was, now).in1 - was.begin();
    const std::size_t tail = std::mismatch(was.rbegin(), was.rend() - static_cast<std::ptrdiff_t>(head), now.rbegin(),
                                           now.rend() - static_cast<std::ptrdiff_t>(head))
                                 .first -
                             was.rbegin();
    const std::filesystem::path inside = path.lexically_relative(folder_);
    edit.changes.push_back({utf8(inside),
                            head,
                            {before.version(path), was.substr(head, was.size() - head - tail)},
                            {after.version(path), now.substr(head, now.size() - head - tail)}});
  }
  if (edit.changes.empty()) {
    return false;
  }
  edits_.resize(done_);
  edits_.push_back(std::move(edit));
  if (edits_.size() > kMostEditsKept) {
    edits_.erase(edits_.begin());
  }
  done_ = edits_.size();
  return true;
}

void EditHistory::forget_last() { edits_.resize(--done_); }

std::optional<std::string> EditHistory::next_undo() const {
  return done_ > 0 ? std::optional(edits_[done_ - 1].label) : std::nullopt;
}

std::optional<std::string> EditHistory::next_redo() const {
  return done_ < edits_.size() ? std::optional(edits_[done_].label) : std::nullopt;
}

EditHistory::Replayed EditHistory::replayed(const Edit& edit, FileView files, bool forwards) const {
  for (const Change& change : edit.changes) {
    const std::filesystem::path path = (folder_ / utf8_path(change.path)).lexically_normal();
    const State &from = forwards ? change.before : change.after, &to = forwards ? change.after : change.before;
    std::string bytes = files.version(path) ? files.read(path) : "";
    if (files.version(path) != from.version || change.at > bytes.size()) {
      throw Error({utf8(path)},
                  fmt::format("has been changed elsewhere, and to {} {} would lose that; take that change back first",
                              forwards ? "redo" : "undo", in_quotes(edit.label)));
    }
    bytes.replace(change.at, from.bytes.size(), to.bytes);
    files = files.with(path, to.version ? std::optional(std::move(bytes)) : std::nullopt);
  }
  return {std::move(files), edit.label};
}

EditHistory::Replayed EditHistory::undo(const FileView& files) {
  if (done_ == 0) {
    throw Error("there is nothing to undo");
  }
  Replayed result = replayed(edits_[done_ - 1], files, false);
  --done_;
  return result;
}

EditHistory::Replayed EditHistory::redo(const FileView& files) {
  if (done_ == edits_.size()) {
    throw Error("there is nothing to redo");
  }
  Replayed result = replayed(edits_[done_], files, true);
  ++done_;
  return result;
}

EditHistory EditHistory::stored_in(const std::filesystem::path& folder, const FileView& files) {
  EditHistory history(folder);
  if (!files.version(folder / kHistoryFile)) {
    return history;
  }
  const std::string bytes = files.read(folder / kHistoryFile);
  try {
    ByteReader reader = unsealed(bytes, kHistorySeal);
    history.done_ = reader.get<std::uint64_t>();
    history.edits_.resize(reader.get_count());
    ByteReader::require(history.done_ <= history.edits_.size());
    for (Edit& edit : history.edits_) {
      edit.label = reader.get_text();
      edit.changes.resize(reader.get_count());
      for (Change& change : edit.changes) {
        change.path = reader.get_text();
        ByteReader::require(stays_inside(utf8_path(change.path)));
        change.at = reader.get<std::uint64_t>();
        for (State* state : {&change.before, &change.after}) {
          state->version = reader.get_flag() ? std::optional(reader.get<std::uint64_t>()) : std::nullopt;
          state->bytes = reader.get_text();
        }
      }
    }
  } catch (const Error&) {
    return EditHistory(folder);
  }
  return history;
}

FileView EditHistory::stored(const FileView& files) const {
  ByteWriter writer = start_sealed(kHistorySeal);
  writer.put_count(done_);
  writer.put_count(edits_.size());
  for (const Edit& edit : edits_) {
    writer.put_text(edit.label);
    writer.put_count(edit.changes.size());
    for (const Change& change : edit.changes) {
      ensure(stays_inside(utf8_path(change.path)), "a stored edit keeps to its world's folder");
      writer.put_text(change.path);
      writer.put(change.at);
      for (const State* state : {&change.before, &change.after}) {
        writer.put(state->version.has_value());
        if (state->version) {
          writer.put(*state->version);
        }
        writer.put_text(state->bytes);
      }
    }
  }
  return files.with(folder_ / kHistoryFile, sealed(std::move(writer)));
}

}  // namespace croft
