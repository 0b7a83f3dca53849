#pragma once

#include <optional>
#include <span>

#include "croft/data/curve.hpp"

namespace croft {

/// How far a flattened span may stray from the true one, unless it would take more than 4,096 segments.
constexpr Metres kFlatness = 0.005;

/// The derivatives of the cubic spans that arrive at a control point and leave it, each running from 0 to 1.
struct Tangents {
  std::optional<Vec3> in, out;
};

/// A path through the vertices of `controls`, which must all be control points. It is a centripetal Catmull-Rom spline
/// (Yuksel, Schaefer and Keyser 2011), which has no cusp or loop within a span however uneven the spacing, and it is
/// straight between two corners. `tangents` is empty, or has an entry for each vertex, which overrides that shape.
/// Widths, roll and attributes blend in proportion to the distance along each span.
std::optional<Path> spline_through(const Path& controls, std::span<const Tangents> tangents = {});

}  // namespace croft
