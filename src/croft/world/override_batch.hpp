#pragma once

#include <map>

#include "croft/world/hand_edits.hpp"

namespace croft {

/// Many hand edits, written with one pass over each file. Only the lines of those entries change.
class OverrideBatch {
 public:
  explicit OverrideBatch(const World& world) : world_(world) {}

  /// With none, the instance is to have no hand edit.
  void put(std::uint64_t id, const std::optional<Override>& edit);
  /// `files` has the world's hand edits. Throws an Error if one would no longer be read.
  FileView written_to(FileView files) const;

 private:
  const World& world_;
  /// Each entry's text, or an empty one.
  std::map<std::filesystem::path, std::map<std::uint64_t, std::string>> entries_;
};

}  // namespace croft
