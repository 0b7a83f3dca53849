#include "croft/algorithms/terrain/streams.hpp"

#include <cmath>
#include <numbers>
#include <ranges>

#include "croft/algorithms/terrain/rows.hpp"

namespace croft {
namespace {

// Larger streams cut no faster than one that drains this many cells, or they would saw slots.
constexpr float kLargestStream = 400;
// No stream cuts its bed flatter than this.
constexpr float kLeastFall = 0.01F;
// The share of its spare load that a stream drops in each cell, and of its depth that a hollow loses in each round.
constexpr float kSettling = 0.25F, kSilting = 0.04F;
// Of a step along a side, and along a diagonal.
constexpr std::array kStepLength{1.0F, std::numbers::sqrt2_v<float>};
constexpr std::array kPerStepLength{1.0F, 0.70710678F};
// Debris chokes a diagonal channel sooner, so it must cut a little more than its length says, or valleys favour the
// axes.
constexpr std::array kBite{0.94F, 0.77F};

struct Water {
  float cells = 1, load = 0, cut = 0;
};

}  // namespace

void run_streams(Land& land, const Drainage& drainage, const StreamOptions& options) {
  Buffer<Water> waters(land.heights.window().size());
  float* heights = cells_of(land.heights);
  float* loose = cells_of(land.loose);
  const float* softness = cells_of(land.softness);
  const auto spacing = static_cast<float>(land.heights.window().spacing);
  const float per_river = spacing * spacing / options.river;
  drainage.for_each_system([&, options](std::span<const Drainage::Cell> cells) {
    for (const Drainage::Cell cell : cells) {
      waters[cell] = {};
    }
    for (const Drainage::Cell cell : cells | std::views::reverse) {
      const Drainage::Cell receiver = drainage.receiver(cell);
      waters[receiver].cells += receiver != cell ? waters[cell].cells : 0;
    }
    for (const Drainage::Cell cell : cells) {
      const std::size_t step = drainage.runs_diagonally(cell) ? 1 : 0;
      const float drop = heights[cell] - heights[drainage.receiver(cell)];
      const float room = std::min(drop - kLeastFall * spacing * kStepLength[step], heights[cell] - options.sea_level);
      const float power = options.cutting * (std::sqrt(std::min(waters[cell].cells, kLargestStream)) - 0.5F) *
                          kBite[step] * softness[cell];
      const float cut = std::max(room, 0.0F) * power / (1 + loose[cell] + power) + std::min(drop, 0.0F) * kSilting;
      heights[cell] -= cut;
      waters[cell].cut = cut;
    }
    for (const Drainage::Cell cell : cells | std::views::reverse) {
      if (drainage.leaves_at(cell)) {
        continue;
      }
      const Drainage::Cell receiver = drainage.receiver(cell);
      const Water& water = waters[cell];
      const float fall = (heights[cell] - heights[receiver]) * kPerStepLength[drainage.runs_diagonally(cell) ? 1 : 0];
      const float load = water.load + options.bed_load * std::max(water.cut, 0.0F);
      const float size = water.cells * std::min(1.0F, std::sqrt(water.cells * per_river));
      const float spare = load - options.capacity * options.cutting * size * std::max(fall, 0.0F);
      const float laid = std::clamp(kSettling * spare, 0.0F, options.thickest * spacing);
      heights[cell] += laid;
      loose[cell] = std::max(0.0F, loose[cell] + laid - water.cut);
      waters[receiver].load += load - laid;
    }
  });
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

}  // namespace croft
