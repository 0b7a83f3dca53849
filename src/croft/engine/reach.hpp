#pragma once

#include "croft/engine/plan.hpp"

namespace croft {

// A region of points means those anchored in it. A region of a raster means the samples that lie in it.

/// Where points may lie that are anchored in the region, edges included.
constexpr Region drifted(const Region& anchors, const Region& drift) {
  return {anchors.west + drift.west, anchors.south + drift.south, anchors.east + drift.east,
          anchors.north + drift.north};
}

/// Where the step's own points or samples in `region` may lie, edges included: its points both before and after it
/// moves them.
Region places_of(const Plan& plan, const Step& step, const Region& region);

/// The part of the region in which the step may give anything.
std::optional<Region> filled_part(const Step& step, const Region& region);

/// The tiled steps that make a region of a slot, in their order, each with all that is asked of it.
std::vector<std::pair<std::size_t, Region>> upstream_of(const Plan& plan, Slot slot, const Region& region);

/// The part of a tiled input that a step needs, to make its outputs in `region`. A larger region never needs less.
Region input_region(const Plan& plan, const Step& step, const Link& link, const Region& region);

/// Given where some steps' own content has changed, makes that hold all that may have changed of each tiled step, so
/// long as nothing that is made once is made again. It has a region for each step, which is empty for no change.
void spread_changes(const Plan& plan, std::vector<Region>& changes);

/// Whether the link holds just the step's own points, with no neighbours.
inline bool is_own_points(const Step& step, const Link& link) {
  return link.reading == Reading::same_anchors || (link.main && link.reach == 0 && step.kind() == DataKind::points);
}

}  // namespace croft
