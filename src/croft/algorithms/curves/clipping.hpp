#pragma once

#include <span>
#include <vector>

#include "croft/data/curve.hpp"

namespace croft {

/// A closed line in plan. Its first corner is not repeated.
using Loop = std::vector<Vec2>;
/// An outline that runs counter-clockwise, and then its holes, clockwise.
using Polygon = std::vector<Loop>;

enum class AreaOperation { unite, subtract, intersect };

/// Clipping is done on a grid this fine, and moves a corner by a few steps of it at most.
constexpr Metres kClippingGrid = 0x1p-16;

/// Loops that go once counter-clockwise round each place inside a closed curve, and round no other.
std::vector<Loop> loops_of_area(const Curve& curve);

/// On each side, a place is inside if the loops go round it more often counter-clockwise than clockwise.
std::vector<Polygon> clip(std::span<const Loop> subject, AreaOperation operation, std::span<const Loop> other);

Loop loop_of(const Path& path);

}  // namespace croft
