#include "croft/algorithms/terrain/erosion.hpp"

#include <cmath>
#include <cstdlib>
#include <ranges>

#include "croft/algorithms/raster/noise.hpp"
#include "croft/algorithms/terrain/cubic.hpp"
#include "croft/algorithms/terrain/pyramid.hpp"
#include "croft/algorithms/terrain/rows.hpp"
#include "croft/core/maths.hpp"

// The constants here were chosen by eye. Lengths are in cells, so that each lattice adds the same shapes at its own size.

namespace croft {
namespace {
float P(const char*n,float d){auto*s=getenv(n);return s?atof(s):d;}

constexpr double kCellsInAValley = 6.25;
constexpr std::int64_t kFewestCellsAcross = 24;
const double kFirstRounds = P("r0",27), kFewestRounds = P("r1",5), kFewerRounds = P("rg",0.72);
const float kCutting = P("K",0.045), kLessCutting = P("kg",1);
// Larger streams cut no faster than one that drains this many cells, or they would saw slots.
const float kLargestStream = P("cap",400);
const float kLeastFall = P("sc",0.01);
// Of what is cut, the share that is coarse enough to settle; how much of that a stream can carry; and how soon it drops
// the rest.
const float kBedLoad = P("bed",0.5), kCapacity = P("C",0.7), kSettling = P("G",0.2), kDm=P("dm",.05);
const float kWaningCapacity=P("C2",0.05),kDm2=P("dm2",0.15),kWane=P("wane",0.5);const int kLast=P("last",10);
const float kFilling = P("fill",0.1);
const float kRoughness = P("rough",0.06);
const double kBend = P("warp",0.7), kBendLength = P("ww",12);
const float kWeathering = P("weather",0.5), kCreep = P("creep",0.4);
const int kSlides = P("th",3);
// Debris this deep, in metres, hides half of the finer shapes under it.
const float kBuryingDepth = P("bury",2);
const float kRebound = P("up",0);

/// One lattice's share of the work.
struct Stage {
  int rounds = 0;
  float cutting = 0;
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
  const Raster worked = refined(halved(parallel_raster(from, [&](std::int64_t i, std::int64_t j) {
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
    const float rock = start + (after.at(x + work * east.at(i, j), y + work * north.at(i, j)) -
                                before.at(x, y));
    const float height = rock + (smooth.at(i, j) - rock) * burial(loose.at(i, j));
    // Hard rock that was too narrow for the coarse lattice to see stands again.
    return std::max(height, start + (height - start) * std::min(1.0F, 4 * fine.softness.at(i, j)));
  });
  return {heights, loose, fine.softness};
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

// One round of rain: streams cut towards their receivers from the mouth up, and then drop what they cannot carry.
void run_streams(Land& land, const Drainage& drainage, float cutting, bool waning, const ErosionOptions& options) {
  struct Water {
    float cells = 1, load = 0, cut = 0;
  };
  Buffer<Water> waters(land.heights.window().size());
  float* heights = cells_of(land.heights);
  float* loose = cells_of(land.loose);
  const float* softness = cells_of(land.softness);
  const auto spacing = static_cast<float>(land.heights.window().spacing);
  const float bed_load = kBedLoad * static_cast<float>(options.sediment);
  const float capacity = cutting * (waning ? kWaningCapacity : kCapacity), most=waning?kDm2:kDm;
  const float filling = options.drainage.overflow ? kFilling : 0;
  const float sea_level = options.drainage.sea_level;
  constexpr std::array kPerLength{1.0F, 0.70710678F};
  drainage.for_each_system([&](std::span<const Drainage::Cell> cells) {
    for (const Drainage::Cell cell : cells) {
      waters[cell] = {};
    }
    for (const Drainage::Cell cell : cells | std::views::reverse) {
      waters[drainage.receiver(cell)].cells += waters[cell].cells;
    }
    for (const Drainage::Cell cell : cells) {
      const Drainage::Cell receiver = drainage.receiver(cell);
      const float per_length = kPerLength[drainage.runs_diagonally(cell) ? 1 : 0];
      const float drop = heights[cell] - heights[receiver];
      const float room = std::min(drop - kLeastFall * spacing / per_length, heights[cell] - sea_level);
      const float power = cutting * (std::sqrt(std::min(waters[cell].cells, kLargestStream)) - 0.5F) * per_length *
                          softness[cell];
      const float cut = std::max(room, 0.0F) * power / (1 + loose[cell] + power) + std::min(drop, 0.0F) * filling;
      heights[cell] -= cut;
      waters[cell].cut = cut;
    }
    for (const Drainage::Cell cell : cells | std::views::reverse) {
      const Drainage::Cell receiver = drainage.receiver(cell);
      if (receiver == cell) {
        continue;
      }
      const Water& water = waters[cell];
      const float fall = (heights[cell] - heights[receiver]) * kPerLength[drainage.runs_diagonally(cell) ? 1 : 0];
      const float load = water.load + bed_load * std::max(water.cut, 0.0F);
      const float spare = load - capacity * water.cells * std::max(fall, 0.0F);
      const float laid = std::clamp(kSettling * spare, 0.0F, most * spacing);
      heights[cell] += laid;
      loose[cell] = std::max(0.0F, loose[cell] + laid - water.cut);
      waters[receiver].load += load - laid;
    }
  });
}

// Land that has been worn down rises again as a whole, so that valleys deepen while the mountain keeps its bulk.
void rebound(Land& land, const Raster& start) {
  const Window window = start.window();
  const Raster lost = refined(halved(halved(parallel_raster(window, [&](std::int64_t i, std::int64_t j) {
                                return std::max(0.0F, start.at(i, j) - land.heights.at(i, j));
                              }))),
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
      height -= std::max(0.0F, height - level) * land.softness.at(i, j);
    }
  }
}

void fill_hollows(Land& land, const Drainage& drainage) {
  float* heights = cells_of(land.heights);
  float* loose = cells_of(land.loose);
  drainage.for_each_system([&](std::span<const Drainage::Cell> cells) {
    for (const Drainage::Cell cell : cells) {
      if (const float level = heights[drainage.receiver(cell)]; level > heights[cell]) {
        loose[cell] += level - heights[cell];
        heights[cell] = level;
      }
    }
  });
}

Drainage drainage_of(const Land& land, DrainageOptions options, std::uint64_t key) {
  options.random = {key};
  return {land.heights, options};
}

void weather(Land& land, const Raster& start, const Stage& stage, const ErosionOptions& options) {
  const bool rains = options.hydraulic > 0;
  const TalusOptions talus{.slope = static_cast<float>(maths::tan(options.talus_angle / kDegreesPerRadian)),
                           .weathering = std::min(1.0F, kWeathering * static_cast<float>(options.thermal)),
                           .creep = rains ? kCreep : 0};
  if (rains) {
    roughen(land, kRoughness * static_cast<float>(std::min(options.hydraulic, 1.0)), stage, options.drainage.sea_level);
  }
  for (int round = 0; round < stage.rounds; ++round) {
    options.check_cancelled();
    if (rains) {
      if (round < stage.rounds - kFewestRounds - 2) {
        rebound(land, start);
      }
      run_streams(land, drainage_of(land, options.drainage, stage.random.bits(round + 2)), stage.cutting, round >= stage.rounds * kWane && land.heights.window().spacing < P("wd",20), options);
      lower_edge(land, start);
    }
    for (int step = 0; step < kSlides; ++step) {
      slide(land, talus);
    }
  }
  for (int step = 0; step < kLast; ++step) {
    slide(land, talus);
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
  Land land{refined(starts.back().heights, top), zero_raster(top), starts.back().softness};
  // A lattice wider than was asked for does less, so that `valley_size` acts smoothly.
  double share = starts.size() > 1 ? std::min(1.0, 2 * widest / top.spacing - 1) : 1;
  double rounds = kFirstRounds;
  float cutting = kCutting * static_cast<float>(options.hydraulic);
  for (std::size_t level = starts.size(); level-- > 0;) {
    const Stage stage{.rounds = static_cast<int>(share * std::max(rounds, kFewestRounds)),
                      .cutting = cutting,
                      .random = {combine_number(options.drainage.random.key, starts[level].heights.window().spacing)}};
    if (level + 1 < starts.size()) {
      land = carried_down(land, starts[level + 1].heights, starts[level], kBend * std::min(options.hydraulic, 1.0),
                          stage.random);
    }
    weather(land, starts[level].heights, stage, options);
    rounds *= 1 - share * (1 - kFewerRounds);
    cutting *= kLessCutting;
    share = 1;
  }
  if (options.hydraulic > 0 && options.drainage.overflow) {
    fill_hollows(land, {land.heights, options.drainage});
  }
  return land;
}

}  // namespace croft
