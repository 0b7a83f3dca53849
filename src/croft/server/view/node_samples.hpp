#pragma once

#include <string>
#include <vector>

#include "croft/world/world.hpp"

// Reading a bounded amount of what a node gives, however large the world.

namespace croft::server {

/// Those of that name, or with none all.
std::vector<Item> items_named(const Wire& wire, const std::string& name);
/// What holds for all of them.
Layout joint_layout(const Plan& plan, DataKind kind, std::span<const Item> items);

/// The world's bounds if they can hold no more than `most` of those points or samples; else a square of them about the
/// place. That moves only in steps, so that it seldom changes.
Region affordable_region(const Layout& layout, const Region& bounds, Vec2 near, double most);

/// Every so many samples of a raster, in rows from the south-west.
struct SampleGrid {
  std::int64_t width = 0, height = 0;
  /// Its first and last rows and columns lie on the edges of this.
  Region region;
  std::vector<float> values;

  Range range() const;
};

/// With about `most_across` samples each way, or fewer.
SampleGrid sample_grid(Evaluator& evaluator, Slot raster, const Region& region, std::int64_t most_across);

}  // namespace croft::server
