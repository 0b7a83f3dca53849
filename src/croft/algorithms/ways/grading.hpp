#pragma once

#include "croft/data/curve.hpp"

namespace croft {

struct GradeRules {
  /// Heights are averaged over this distance either way.
  Metres smoothing = 0;
  double max_grade = kInfinity;
  /// No open curve rises on the way from its higher end to its lower.
  bool downhill = false;
  /// A curve meets another where it comes this near to its edge.
  Metres contact = 0;
  /// Curves to pass above, by at least `clearance`.
  Curves over;
  Metres clearance = 0;
};

/// The curves with heights that a road or a river could have. Their segments must be short, and none vertical.
///
/// Where two meet, one takes on the plane of the other's bed: the one that ends there, or else the narrower, or else
/// that with the higher id.
Curves graded(const Curves& curves, const GradeRules& rules);

}  // namespace croft
