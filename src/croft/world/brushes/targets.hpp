#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "croft/world/edits/written_world.hpp"
#include "croft/world/world.hpp"

namespace croft {

/// A `paint` or a `sculpt` node.
struct BrushTarget {
  /// Such as "island/shore".
  std::string path;
  bool is_sculpted = false;
  std::filesystem::path folder;
};

/// Also those in subgraphs, unless they are looped or run for layers.
std::vector<BrushTarget> brush_targets(const WrittenWorld& world);

/// Why a layer's paint does not show at some places.
struct Overruling {
  /// The layers that take most of the ground there, and those that it is within and that are mostly not there.
  std::vector<std::string> taken_by, outside;
};
Overruling overruling_of(const WrittenWorld& written, World& world, const std::string& layer,
                         std::span<const Vec2> places);

}  // namespace croft
