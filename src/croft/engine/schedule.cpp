#include "croft/engine/schedule.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "croft/engine/reach.hpp"

namespace croft {
namespace {

// A batch's side is rounded down to a power of two, so it holds from a quarter of this up.
constexpr double kBatchPoints = 4096;
constexpr double kFewPoints = 512;
constexpr double kFewNeighbours = 16;
constexpr double kComfortableTilePoints = 131072;
constexpr double kMostTilePoints = 2097152;
constexpr double kRasterTileSamples = 128;
constexpr double kComfortableTileSamples = 512;
constexpr double kMostTileSamples = 2048;
constexpr Metres kWidestBatch = 16384;

// What a step reads, as far as it bears on the size of its tiles.
struct Appetite {
  double density = 0;
  Metres finest_raster = kInfinity;
  /// How far beyond a tile it works, which is done again for the neighbouring tile.
  Metres margin = 0;
  /// Whether it looks beyond a tile at other points, so few that reading them again costs nothing.
  bool glances = false;
};

Metres batch_side(double density) {
  return power_of_two_within(std::min(std::sqrt(kBatchPoints / density), kWidestBatch));
}

Appetite appetite_of(const Plan& plan, const Step& step) {
  Appetite appetite{.margin = step.halo};
  for (const Layout& output : step.outputs) {
    appetite.density = std::max(appetite.density, output.density);
  }
  for (const Link& link : step.inputs) {
    const Layout& input = plan.layout(link.from);
    if (link.reading == Reading::once) {
      continue;
    }
    if (input.kind == DataKind::raster) {
      appetite.finest_raster = std::min(appetite.finest_raster, input.spacing);
      appetite.margin = std::max(appetite.margin, step.kind() == DataKind::raster ? link.reach : 0);
    } else if (input.kind == DataKind::points) {
      const Region needed = input_region(plan, step, link, {0, 0, 1, 1});
      const Metres margin = (std::max(needed.width(), needed.height()) - 1) / 2;
      const Metres seen = batch_side(step.outputs[0].density) + 2 * margin;
      const bool is_glance =
          !link.main && step.kind() == DataKind::points && input.density * seen * seen <= kFewNeighbours;
      appetite.density = std::max(appetite.density, input.density);
      appetite.margin = std::max(appetite.margin, is_glance ? 0 : margin);
      appetite.glances |= is_glance && margin > 0;
    }
  }
  return appetite;
}

std::vector<std::size_t> steps_behind(const Plan& plan, std::span<const Demand> demands) {
  std::set<std::size_t, std::greater<>> found;
  std::ranges::for_each(demands, [&](const Demand& demand) { found.insert(demand.slot.step); });
  // A step's inputs come before it in the plan, and so after it here.
  for (const std::size_t index : found) {
    for (const Link& link : plan.steps[index].inputs) {
      if (link.reading != Reading::once && is_tiled(plan.layout(link.from).kind)) {
        found.insert(link.from.step);
      }
    }
  }
  return {found.rbegin(), found.rend()};
}

// For each step of points, the finest raster that they are sampled from on their way to it.
ByStep<Metres> finest_rasters(const Plan& plan, const std::vector<std::size_t>& steps) {
  ByStep<Metres> finest(steps);
  for (const std::size_t index : steps) {
    finest[index] = kInfinity;
    for (const Link& link : plan.steps[index].inputs) {
      if (const Layout& input = plan.layout(link.from); link.reading != Reading::once && is_tiled(input.kind)) {
        finest[index] =
            std::min(finest[index], input.kind == DataKind::raster ? input.spacing : finest[link.from.step]);
      }
    }
  }
  return finest;
}

// A tile of sparse points must not need rasters over half the world, so `finest_upstream` bounds it too.
Metres tile_side(const Step& step, const Appetite& appetite, Metres finest_upstream) {
  const bool is_raster = step.kind() == DataKind::raster;
  const Metres finest = is_raster ? step.outputs[0].spacing : appetite.finest_raster;
  const auto points_for = [&](Metres side) {
    return appetite.density * (side + 2 * appetite.margin) * (side + 2 * appetite.margin);
  };
  Metres side =
      is_raster ? kRasterTileSamples * finest
                : power_of_two_within(std::min(batch_side(appetite.density), 2 * kRasterTileSamples * finest_upstream));
  // So few points cost less to make again than the rasters of a wider tile cost to hold.
  if (!is_raster && points_for(side) <= kFewPoints) {
    return side;
  }
  // At 8 margins a side, the margin adds half as much work again; at 16, a quarter.
  const auto fits = [&](Metres wider, bool is_needed) {
    return wider <= (is_needed || !is_raster ? kMostTileSamples : kComfortableTileSamples) * finest &&
           points_for(wider) <= (is_needed ? kMostTilePoints : kComfortableTilePoints);
  };
  while (side < 16 * appetite.margin && fits(2 * side, side < 8 * appetite.margin)) {
    side *= 2;
  }
  // Tiles narrower than their margin would save little memory, at a great cost in time.
  while (side < appetite.margin) {
    side *= 2;
  }
  return side;
}

// Under a long reach, each small tile would be gathered from thousands of others. What is read so is made in larger
// ones.
Metres least_source_tile(const Plan& plan, const Step& reader, const Link& link, Metres tile) {
  constexpr double kMostTilesAcross = 4;
  const Region read = input_region(plan, reader, link, {0, 0, tile, tile});
  return tile * std::ceil(std::max(read.width(), read.height()) / tile / kMostTilesAcross);
}

void ask_of(Stage& stage, std::size_t output, const Region& region) {
  // A second reader would compute it all again.
  stage.cached |= stage.needed.has_value();
  stage.needed = hull(stage.needed.value_or(region), region);
  stage.wanted |= output < 64 ? std::uint64_t{1} << output : 0;
}

}  // namespace

Metres power_of_two_within(Metres length) {
  int exponent = 0;
  std::frexp(length, &exponent);
  return std::ldexp(0.5, exponent);
}

ByStep<Stage> schedule(const Plan& plan, std::span<const Demand> demands, std::optional<Metres> forced_tile) {
  ByStep<Stage> stages(steps_behind(plan, demands));
  const ByStep<Metres> finest = finest_rasters(plan, stages.steps());
  for (const auto& [slot, region] : demands) {
    ask_of(stages[slot.step], slot.output, region);
  }
  for (std::size_t left = stages.steps().size(); left-- > 0;) {
    const std::size_t index = stages.steps()[left];
    const Step& step = plan.steps[index];
    Stage& stage = stages[index];
    if (stage.needed) {
      stage.needed = filled_part(step, *stage.needed);
    }
    if (!stage.needed || !is_tiled(step.kind())) {
      continue;
    }
    const Appetite appetite = appetite_of(plan, step);
    const Metres natural_tile = tile_side(step, appetite, finest[index]);
    stage.tile = forced_tile ? std::max(stage.tile, *forced_tile) : natural_tile;
    stage.batch = forced_tile ? stage.tile : batch_side(step.outputs[0].density);
    stage.cached |= step.kind() == DataKind::points ? appetite.margin > 0 || appetite.glances
                                                    : natural_tile > kRasterTileSamples * step.outputs[0].spacing;
    for (const Link& link : step.inputs) {
      const DataKind kind = plan.layout(link.from).kind;
      if (is_tiled(kind) && link.reading != Reading::once) {
        Stage& source = stages[link.from.step];
        ask_of(source, link.from.output, input_region(plan, step, link, *stage.needed));
        // Small batches would each ask for a rim of it.
        source.cached |= kind != step.kind();
        if (forced_tile) {
          source.tile = std::max(source.tile, least_source_tile(plan, step, link, stage.tile));
        }
      }
    }
  }
  return stages;
}

}  // namespace croft
