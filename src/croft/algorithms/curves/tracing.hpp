#pragma once

#include <cstdint>
#include <vector>

#include "croft/algorithms/curves/clipping.hpp"
#include "croft/algorithms/curves/curve_index.hpp"

namespace croft {

struct TracedArea {
  Curve curve;
  /// The number of the source whose attributes it takes: of those on its outline, that with the lowest id.
  std::uint32_t source = 0;
  /// The source's own id for its first area, and one derived from that for any more.
  std::uint64_t id = 0;
};

/// Makes curves again of polygons that were clipped from `sources` and `cutters`.
///
/// Each corner goes back to the very vertex that it was, or to where two segments cross, which is a new control point.
/// So neither the clipping grid nor any other segment shows in its place or id. Its height, widths and attributes are
/// those of the nearest place on the sources. Each path starts at its control point of lowest id, a source's own if
/// there is one, and areas and holes are in the order of those.
std::vector<TracedArea> trace(std::span<const Polygon> polygons, const CurveIndex& sources, const CurveIndex& cutters);

}  // namespace croft
