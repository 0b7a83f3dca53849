#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "croft/data/solid.hpp"

namespace croft {

/// A primitive as users ask for one.
struct BlockShape {
  enum class Kind { box, cylinder, cone, sphere, ramp, stairs, arch };
  static constexpr std::array<std::string_view, 7> kNames{"box",  "cylinder", "cone", "sphere",
                                                          "ramp", "stairs",   "arch"};
  static constexpr int kMostSides = 128, kMostSteps = 1000;

  Kind kind = Kind::box;
  Vec3 size{1, 1, 1};
  /// Right round, so an arch has half as many.
  int sides = 16;
  /// With none, as many as make each about 0.18 m high.
  std::optional<int> steps;
  /// Of an arch. With none, a fifth of its width or height, whichever is less.
  std::optional<Metres> thickness;
};

/// Throws an Error if its settings make no solid.
Solid solid_from(const BlockShape& shape);

}  // namespace croft
