#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "croft/algorithms/curves/box_tree.hpp"
#include "croft/data/curve.hpp"

namespace croft {

/// Vertices this near to each other in plan are one joint.
constexpr Metres kJointDistance = 1e-3;

/// A curve to build on. Its heights are those of the ground floor, whichever storeys it stands on.
struct WallCurve {
  const Curve* curve = nullptr;
  std::uint64_t id = 0;
  Metres thickness = 0.2;
  /// On its last storey. A wall that is lower than a storey closes no room there.
  Metres height = 3;
  int first_storey = 0, last_storey = 0;
  /// Whether what it goes round is open to the sky.
  bool courtyard = false;
};

enum class WallTop { sloped, level, stepped };

struct WallStyle {
  /// From floor to floor.
  Metres storey_height = 3;
  Metres floor_thickness = 0.2;
  WallTop top = WallTop::sloped;
  Metres step_height = 0.5;
  /// Gives the ground's height at each place. Without it there are no foundations.
  std::function<std::vector<double>(std::span<const Vec2>)> ground;
  Metres ground_spacing = 1;
  /// How far foundations go below the lowest ground.
  Metres foundation_depth = 0.3;
};

struct WallEnd {
  Vec2 at;
  /// The same for all the ends that meet here.
  std::uint32_t joint = 0;
  /// The height of the ground floor.
  Metres base = 0;
  /// From the wall's underside to its top.
  Range heights;
  bool corner = false;
};

/// A straight piece that meets others only at its ends. Two may lie on each other, between the same joints.
struct Wall {
  std::array<WallEnd, 2> ends;
  /// Of length 1, from the first end to the second.
  Vec2 direction;
  const WallCurve* source = nullptr;

  Metres half() const { return source->thickness / 2; }
  Metres span() const { return length(ends[1].at - ends[0].at); }
  /// Into the wall from one of its ends.
  Vec2 away_from(std::size_t end) const { return end == 0 ? direction : direction * -1; }
  Wall reversed() const { return {{ends[1], ends[0]}, direction * -1, source}; }
};

/// Cuts the curves wherever they cross or meet, and where a stepped top steps. A loose end that stops inside another
/// wall is carried on to that wall's middle. Only `base` is known of the heights. The curves must outlive the walls.
std::vector<Wall> walls_along(std::span<const WallCurve> curves, const WallStyle& style);

/// Sets the heights of one building's walls.
void raise_walls(std::span<Wall> walls, const WallStyle& style);

struct JointEnd {
  std::uint32_t wall = 0, end = 0;
};

/// The ends at each joint, by its number.
std::vector<std::vector<JointEnd>> ends_by_joint(std::span<const Wall> walls);

/// Its margins are the walls' half thicknesses.
BoxTree tree_of_walls(std::span<const Wall> walls);

}  // namespace croft
