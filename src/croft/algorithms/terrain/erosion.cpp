#include "croft/algorithms/terrain/erosion.hpp"

#include <cmath>

#include "croft/algorithms/raster/filled_raster.hpp"
#include "croft/algorithms/raster/noise.hpp"
#include "croft/algorithms/terrain/cubic.hpp"
#include "croft/algorithms/terrain/pyramid.hpp"
#include "croft/algorithms/terrain/rows.hpp"
#include "croft/algorithms/terrain/streams.hpp"
#include "croft/core/maths.hpp"

// The constants here were chosen by eye. Lengths are in cells, so that each lattice adds the same shapes at its own
// size.

namespace croft {
namespace {

constexpr double kCellsInAValley = 6.25;
constexpr std::int64_t kFewestCellsAcross = 24;
constexpr double kFirstRounds = 27, kFewestRounds = 5, kFewerRounds = 0.72;
constexpr float kCutting = 0.045F, kRoughness = 0.06F;
constexpr double kBend = 0.7, kBendLength = 12, kGrainLength = 6;
constexpr float kWeathering = 0.5F, kCreep = 0.4F;
constexpr int kSlides = 3, kLastSlides = 13;
constexpr float kRebound = 0.025F;
constexpr int kRoundsAfterRebound = 7;
// Debris this deep, in metres, hides half of the finer shapes under it.
constexpr float kBuryingDepth = 2;

/// One lattice's share of the work.
struct Stage {
  int rounds = 0;
  /// Whether the streams of its later rounds are choked, and so lay floors in the valleys that were cut before.
  bool wanes = false;
  Random random;
};

CubicGrid grid_of(const Raster& raster) {
  return {cells_of(raster), static_cast<int>(raster.window().width()), static_cast<int>(raster.window().height())};
}

// Carries what was done on a coarse lattice to the next finer one, and brings in that one's own detail. Where streams
// have worked, the land is also bent a little, so that no valley keeps to a row or a diagonal.
Land carried_down(const Land& coarse, const Raster& coarse_start, Land fine, double bend, Random random) {
  const Window from = coarse_start.window();
  const Window window = fine.heights.window();
  const Raster worked =
      refined(halved(parallel_raster(from,
                                     [&](std::int64_t i, std::int64_t j) {
                                       const float depth = std::abs(coarse.heights.at(i, j) - coarse_start.at(i, j));
                                       return depth / (depth + 0.05F * static_cast<float>(from.spacing));
                                     })),
              window);
  const auto push = [&](std::uint64_t axis) {
    return noise_raster(
        {.wavelength = kBendLength * window.spacing, .octaves = 2, .range = {-bend, bend}, .key = random.bits(axis)},
        window);
  };
  const Raster east = push(0);
  const Raster north = push(1);
  const Raster loose = refined(coarse.loose, window);
  const Raster smooth = refined(coarse.heights, window);
  const CubicGrid before = grid_of(coarse_start);
  const CubicGrid after = grid_of(coarse.heights);
  const Raster heights = parallel_raster(window, [&](std::int64_t i, std::int64_t j) {
    const float x = static_cast<float>(i - 2 * from.west) / 2;
    const float y = static_cast<float>(j - 2 * from.south) / 2;
    const float start = fine.heights.at(i, j);
    const float work = worked.at(i, j);
    const float rock = start + (after.at(x + work * east.at(i, j), y + work * north.at(i, j)) - before.at(x, y));
    const float height = rock + (smooth.at(i, j) - rock) * burial(loose.at(i, j));
    // Hard rock that was too narrow for the coarse lattice to see stands again.
    return std::max(height, start + (height - start) * std::min(1.0F, 4 * fine.softness.at(i, j)));
  });
  const Raster debris = parallel_raster(window, [&](std::int64_t i, std::int64_t j) {
    const float depth = loose.at(i, j);
    return fine.softness.at(i, j) > 0 ? depth : std::min(depth, heights.at(i, j) - fine.heights.at(i, j));
  });
  return {heights, debris, fine.softness};
}

// Streams on a smooth slope would run side by side for ever.
void roughen(Land& land, float amount, const Stage& stage, float sea_level) {
  const Window window = land.heights.window();
  const Raster before = refined(land.heights, window);
  parallel_rows(window.grown(-1), [&](std::int64_t j) {
    for (std::int64_t i = window.west + 1; i < window.east - 1; ++i) {
      const float east = before.at(i + 1, j) - before.at(i - 1, j);
      const float north = before.at(i, j + 1) - before.at(i, j - 1);
      const auto chance = static_cast<float>(unit_fraction(hash_square(stage.random.key, i, j)) - 0.5);
      const float bare = before.at(i, j) > sea_level ? land.softness.at(i, j) / (1 + land.loose.at(i, j)) : 0;
      land.heights.row(j)[i - window.west] += amount * chance * bare * std::sqrt(east * east + north * north);
    }
  });
}

// Even rock varies. Streams seek out the weak parts, and so wind and branch. The mean is 1.
Raster varied(const Raster& softness, Random random) {
  const Window window = softness.window();
  const Raster grain = noise_raster(
      {.wavelength = kGrainLength * window.spacing, .octaves = 2, .range = {-0.2, 2.2}, .key = random.key}, window);
  return parallel_raster(window, [&](std::int64_t i, std::int64_t j) {
    return softness.at(i, j) * std::clamp(grain.at(i, j), 0.25F, 1.75F);
  });
}

// Land that has been worn down rises again as a whole, so that valleys deepen while the mountain keeps its bulk.
void rebound(Land& land, const Raster& start) {
  const Window window = start.window();
  const Raster lost = refined(
      halved(halved(parallel_raster(
          window,
          [&](std::int64_t i, std::int64_t j) { return std::max(0.0F, start.at(i, j) - land.heights.at(i, j)); }))),
      window);
  land.heights = parallel_raster(window, [&](std::int64_t i, std::int64_t j) {
    const float height = land.heights.at(i, j);
    return std::max(height, std::min(height + kRebound * lost.at(i, j), start.at(i, j)));
  });
}

// Nothing wears the edge, which would be left as a wall. It sinks with the land inside it, but never below that.
void lower_edge(Land& land, const Raster& start) {
  const Window window = start.window();
  const Window inner = window.grown(-1);
  for (std::int64_t j = window.south; j < window.north && !inner.empty(); ++j) {
    const std::int64_t row = std::clamp(j, inner.south, inner.north - 1);
    for (std::int64_t i = window.west; i < window.east; i += row == j ? window.width() - 1 : 1) {
      const std::int64_t column = std::clamp(i, inner.west, inner.east - 1);
      const float level = land.heights.at(column, row) + std::max(0.0F, start.at(i, j) - start.at(column, row));
      float& height = land.heights.row(j)[i - window.west];
      height -= std::max(0.0F, height - level) * std::min(1.0F, land.softness.at(i, j));
    }
  }
}

StreamOptions streams_of(const ErosionOptions& options, bool waning) {
  return {.cutting = kCutting * static_cast<float>(options.hydraulic),
          .bed_load = (waning ? 0.6F : 0.12F) * static_cast<float>(options.sediment),
          .capacity = waning ? 0.15F : 0.25F,
          .river = static_cast<float>(options.valley_size * options.valley_size / 8),
          .thickest = waning ? 0.2F : 0.05F,
          .sea_level = options.drainage.sea_level};
}

void weather(Land& land, const Raster& start, const Stage& stage, const ErosionOptions& options) {
  const bool rains = options.hydraulic > 0;
  const auto rain = static_cast<float>(std::min(options.hydraulic, 1.0));
  const TalusOptions talus{.slope = static_cast<float>(maths::tan(options.talus_angle / kDegreesPerRadian)),
                           .weathering = kWeathering * static_cast<float>(options.thermal),
                           .creep = kCreep * rain};
  if (rains) {
    roughen(land, kRoughness * rain, stage, options.drainage.sea_level);
    land.softness = varied(land.softness, stage.random);
  }
  DrainageOptions drainage = options.drainage;
  for (int round = 0; round < stage.rounds; ++round) {
    options.check_cancelled();
    if (rains) {
      if (round < stage.rounds - kRoundsAfterRebound) {
        rebound(land, start);
      }
      drainage.random = {stage.random.bits(round + 2)};
      run_streams(land, {land.heights, drainage}, streams_of(options, stage.wanes && 2 * round >= stage.rounds));
      lower_edge(land, start);
    }
    for (int step = 0; step < (round + 1 < stage.rounds ? kSlides : kLastSlides); ++step) {
      slide(land, talus);
    }
  }
}

}  // namespace

float burial(float depth) { return depth * depth / (depth * depth + kBuryingDepth * kBuryingDepth); }

Land eroded(const Raster& heights, const Raster& softness, const ErosionOptions& options) {
  // The land as it starts, on each lattice from the finest up.
  std::vector<Land> starts{{heights, {}, softness}};
  const Metres widest = options.valley_size / kCellsInAValley;
  for (Window window = heights.window();
       window.spacing < widest && std::min(window.width(), window.height()) >= kFewestCellsAcross;
       window = coarser(window, 2)) {
    starts.push_back({halved(starts.back().heights), {}, halved(starts.back().softness)});
  }
  const Window top = starts.back().heights.window();
  Land land{refined(starts.back().heights, top), filled_raster(top), starts.back().softness};
  // A lattice wider than was asked for does less, so that `valley_size` acts smoothly.
  double share = starts.size() > 1 ? std::min(1.0, 2 * widest / top.spacing - 1) : 1;
  double rounds = kFirstRounds;
  for (std::size_t level = starts.size(); level-- > 0;) {
    const Metres spacing = starts[level].heights.window().spacing;
    const Stage stage{.rounds = static_cast<int>(share * std::max(rounds, kFewestRounds)),
                      .wanes = level == 0 || spacing <= 0.4 * widest,
                      .random = {combine_number(options.drainage.random.key, spacing)}};
    if (level + 1 < starts.size()) {
      land = carried_down(land, starts[level + 1].heights, starts[level], kBend * std::min(options.hydraulic, 1.0),
                          stage.random);
    }
    weather(land, starts[level].heights, stage, options);
    rounds *= 1 - share * (1 - kFewerRounds);
    share = 1;
  }
  if (options.hydraulic > 0) {
    fill_hollows(land, {land.heights, options.drainage});
  }
  return land;
}

}  // namespace croft
