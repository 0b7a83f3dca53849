#pragma once

#include <optional>
#include <string_view>

#include "croft/algorithms/raster/brush.hpp"
#include "croft/world/world.hpp"

namespace croft {

struct Brushed {
  /// With the changed tiles, unsaved. Read the document through it to see them; drop it to undo them.
  FileView files;
  /// The target is as it was outside this, between its samples too. Empty if nothing changed.
  Region touched = kNowhere;
  /// Where the target's tiles are kept, and how many of them changed.
  std::filesystem::path folder;
  std::size_t tiles = 0;
  /// The value that the brush used. Give it to the later dabs of a drag, so that they flatten to one level.
  std::optional<double> value;
};

/// `target` is a `paint` or a `sculpt` node, or a layer. Nothing is written. Throws an Error if the brush has no
/// meaning there.
Brushed apply_brush(World& world, std::string_view target, const Brush& brush);

/// The same over `files` from an earlier dab on that target, so that a drag need not open the world again for each.
Brushed apply_brush(World& world, const FileView& files, std::string_view target, const Brush& brush);

}  // namespace croft
