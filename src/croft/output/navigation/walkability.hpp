#pragma once

#include <string>
#include <vector>

#include "croft/world/world.hpp"

namespace croft {

struct WalkingFault {
  enum class Kind : std::uint8_t { unreachable, floating, overlapping };
  static constexpr std::array<std::string_view, 3> kNames{"unreachable", "floating", "overlapping"};

  Kind kind = Kind::unreachable;
  /// The instance, and any that it overlaps.
  std::uint64_t id = 0, other = 0;
  Vec3 position;
  std::string node;
  /// At the line of its spawn.
  Diagnostic problem;
};

struct Walkability {
  std::size_t waypoints = 0, instances = 0;
  /// By kind, and then by id.
  std::vector<WalkingFault> faults;
};

/// Of the instances whose pivots lie in the region. Waypoints with the same attribute `network`, or with
/// none, must reach each other without leaving the region's tiles.
Walkability check_walkability(World& world, const Region& region);

}  // namespace croft
