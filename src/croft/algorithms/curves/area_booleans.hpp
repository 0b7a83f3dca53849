#pragma once

#include "croft/algorithms/curves/clipping.hpp"

namespace croft {

// These work in plan, and leave out open curves. The results are as `trace` describes them, in order of id. An area is
// clipped only with those whose bounds touch its own, so no other can change it.

/// Areas that overlap or share an edge become one.
Curves united(const Curves& areas);

/// Each area on its own, less the union of the others, or only where that is.
Curves clipped(const Curves& areas, AreaOperation operation, const Curves& others);

/// What closed paths go round more often counter-clockwise than clockwise, whichever curve they are of.
Curves wound_by(const Curves& windings);

/// One after another, in order of id.
Curves in_id_order(std::span<const Curves> parts);

Curves only_closed(const Curves& curves);

}  // namespace croft
