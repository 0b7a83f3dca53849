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
  bool is_layer = false;
  /// Why it may not show.
  std::vector<Diagnostic> warnings;
};

/// `target` is a `paint` or a `sculpt` node, or a layer. Nothing is written. Throws an Error if the brush has no
/// meaning there.
Brushed apply_brush(World& world, std::string_view target, const Brush& brush);

/// The same over `files` from an earlier dab on that target, so that a drag need not open the world again for each.
Brushed apply_brush(World& world, const FileView& files, std::string_view target, const Brush& brush);

/// One after another, as one. Those with no value take the one that the first has used.
Brushed apply_brushes(World& world, const FileView& files, std::string_view target, std::span<const Brush> brushes);

/// Whether a brush on the target would change the same tiles in both. It plans nothing.
bool is_same_canvas(const World& one, const World& other, std::string_view target);

/// Whether the target is a layer that other layers hide at all the places where it is painted.
bool is_hidden_layer(World& world, std::string_view target, std::span<const Vec2> places);

/// Adds a warning to the evaluator's for each folder of paint or sculpting that no planned node reads.
void warn_of_unread_tiles(World& world);

}  // namespace croft
