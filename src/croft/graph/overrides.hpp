#pragma once

#include <cmath>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "croft/algorithms/points/poses.hpp"
#include "croft/core/error.hpp"
#include "croft/core/region.hpp"

namespace croft {

/// An override lets go of an instance that the rules have taken further than this along x or y.
constexpr Metres kLeash = 16;
/// A pin goes on standing in for its instance up to this far, so that the two are not both there.
constexpr Metres kPinLeash = 256;

/// An instance as it was when it was pinned or placed.
struct Pinned {
  std::string asset;
  Pose pose;
  /// If it stands on the ground: how far above it. Its height then follows the ground.
  std::optional<Metres> above_ground;
  /// One row: its attributes but for its asset's properties, and those of its traits that are not as usual.
  Attributes attributes;
};

/// A hand edit of one instance.
struct Override {
  std::uint64_t id = 0;
  std::string spawn;
  /// Where the rules had put it.
  Vec2 from;
  Location where;

  bool deleted = false;
  /// Stands in for what the rules give, also if they no longer give anything.
  std::optional<Pinned> pin;
  /// Whether the pin was placed by hand, so that the rules never gave it.
  bool placed = false;

  // These apply to what the rules give, or to the pin.
  std::optional<Vec2> to;
  Metres lift = 0;
  /// About the world's axes.
  Quat turn;
  Vec3 scale{1, 1, 1};
  /// Empty to keep its own.
  std::string asset;

  /// Holds the places from which it takes its instance.
  Region leash() const { return Region{from.x, from.y, from.x, from.y}.grown(placed ? 0 : pin ? kPinLeash : kLeash); }
  bool holds(Vec2 generated) const { return leash().contains(generated.x, generated.y); }
  /// Holds the places at which it looks for the instance that it edits.
  Region near() const { return overlap(leash(), Region{from.x, from.y, from.x, from.y}.grown(kLeash)); }
  /// Holds where it ends up.
  Region destination() const {
    const std::optional<Vec2> fixed = to || !pin ? to : pin->pose.position.plan();
    return fixed ? Region{fixed->x, fixed->y, fixed->x, fixed->y}.grown(0.001) : near();
  }
  std::uint64_t hash() const;
};

/// By the path of their spawn.
using Overrides = std::map<std::string, std::vector<Override>, std::less<>>;

}  // namespace croft
