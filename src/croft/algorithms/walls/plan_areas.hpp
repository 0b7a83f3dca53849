#pragma once

#include <span>
#include <vector>

#include "croft/algorithms/curves/box_tree.hpp"
#include "croft/algorithms/curves/clipping.hpp"

// Clipping for building. Edges that nearly coincide leave no crack or hairline, no corner is left in a straight edge,
// and each edge goes back from the clipping grid to the line that it came from. Loops wind as for `clip`.

namespace croft {

std::vector<Polygon> joined_areas(std::span<const Loop> loops);
std::vector<Polygon> areas_without(std::span<const Loop> loops, std::span<const Loop> cutters);

std::vector<Loop> all_loops(std::span<const Polygon> polygons);

/// Edges included.
Region plan_bounds(const Loop& loop);
constexpr BoxTree::Bounds flat_bounds(const Region& region, Metres margin = 0) {
  return {{{region.west, region.south, 0}, {region.east, region.north, 0}}, margin};
}
/// Negative if it runs clockwise.
double plan_area(const Loop& loop);
double plan_area(const Polygon& polygon);
bool encloses(const Loop& loop, Vec2 place);
bool encloses(const Polygon& polygon, Vec2 place);

/// The middle of a rectangle, and a place well inside any other polygon.
Vec2 inner_place(const Polygon& polygon);

}  // namespace croft
