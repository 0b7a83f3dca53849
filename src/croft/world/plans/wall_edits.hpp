#pragma once

#include <span>
#include <vector>

#include "croft/world/plans/building_nodes.hpp"

namespace croft::plans {

struct NewWalls {
  /// On the ground. A new building's floor is at their mean height.
  std::vector<Vec3> corners;
  bool closed = false;
  /// Of a new building. Walls that join one take only the thickness.
  BuildingStyle style;
};

struct CornerMove {
  Vec2 from, to;
};

/// They join the building that they touch, or else start one. The name that is made is the building's.
Made draw_walls(const WrittenWorld& world, const NewWalls& walls);
/// Walls that end on a moved one follow it, and so do its openings.
FileView move_corners(const WrittenWorld& world, const WrittenBuilding& building, std::vector<CornerMove> moves);
/// The wall between two corners, with its openings. A building goes with its last wall.
FileView delete_wall(const WrittenWorld& world, const WrittenBuilding& building, Vec2 from, Vec2 to);
/// Moves all its curves up or down.
FileView set_building_level(const WrittenWorld& world, const WrittenBuilding& building, Metres level);

/// From a place to the middle line of a wall.
Metres distance_to_wall(Vec2 place, Vec2 from, Vec2 to);
Metres distance_to_walls(Vec2 place, std::span<const WrittenChain> chains);

}  // namespace croft::plans
