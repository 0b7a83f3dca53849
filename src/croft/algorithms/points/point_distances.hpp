#pragma once

#include "croft/algorithms/points/point_tree.hpp"

namespace croft {

/// For each of the points, the distance to the nearest target, or `limit` if that is less. Time grows as n log n at
/// worst, however either crowd.
Buffer<double> distances_to_points(const Points& points, const Points& targets, Metres limit, Measure measure);

}  // namespace croft
