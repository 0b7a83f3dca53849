#pragma once

#include <optional>
#include <string>
#include <vector>

#include "croft/core/file_view.hpp"

namespace croft {

/// What commands have done to a world's files, so that it can be undone byte for byte, also after saving.
class EditHistory {
 public:
  /// To be stored, the files that it follows must all be inside that folder.
  explicit EditHistory(const std::filesystem::path& folder);

  /// Notes what a command has done, and forgets what could have been redone. Only the last 1,000 are kept. Returns
  /// whether it changed anything.
  bool record(std::string label, const FileView& before, const FileView& after);

  /// As if the last had never been recorded. Nothing must have been undone since.
  void forget_last();

  /// The labels of what would be undone and redone.
  std::optional<std::string> next_undo() const;
  std::optional<std::string> next_redo() const;

  struct Replayed {
    FileView files;
    std::string label;
  };

  // These throw an Error, and change nothing, if there is no such edit or its file has since been changed elsewhere.
  Replayed undo(const FileView& files);
  Replayed redo(const FileView& files);

  /// From the world's .croft folder. It is empty if there is none there, or that is damaged.
  static EditHistory stored_in(const std::filesystem::path& folder, const FileView& files);
  /// The files, with the history among them.
  FileView stored(const FileView& files) const;

 private:
  /// One stretch of a file as it was or is, and the version of the whole. With none, there is no file.
  struct State {
    std::optional<std::uint64_t> version;
    std::string bytes;
  };
  struct Change {
    std::string path;
    std::uint64_t at = 0;
    State before, after;
  };
  struct Edit {
    std::string label;
    std::vector<Change> changes;
  };

  Replayed replayed(const Edit& edit, FileView files, bool forwards) const;

  std::filesystem::path folder_;
  std::vector<Edit> edits_;
  std::size_t done_ = 0;
};

}  // namespace croft
