#include "croft/algorithms/raster/brush.hpp"

#include <algorithm>
#include <cmath>

#include "croft/algorithms/raster/filled_raster.hpp"

namespace croft {
namespace {

// A soft eraser only ever takes a share away, so what is left of an offset below this goes too.
constexpr double kLeastErasedOffset = 1e-4;
constexpr int kWidestSmoothingBox = 64;

// The mean over a square of 2 * half + 1 samples. Its sums start at the window's edge, which a node's may not; but what
// a brush makes is stored, and never made again.
Raster box_means(const Raster& raster, int half) {
  const Window& from = raster.window();
  Raster means(from.grown(-half));
  const std::size_t across = 2 * static_cast<std::size_t>(half) + 1;
  const double share = 1.0 / static_cast<double>(across * across);
  std::vector<double> columns(static_cast<std::size_t>(from.width()));
  for (std::int64_t j = from.south; j < from.north; ++j) {
    std::ranges::transform(columns, raster.row(j), columns.begin(), std::plus());
    if (j - 2 * half < from.south) {
      continue;
    }
    const std::span<float> row = means.row(j - half);
    double sum = 0;
    for (std::size_t at = 0; at < columns.size(); ++at) {
      sum += columns[at];
      if (at + 1 >= across) {
        row[at + 1 - across] = static_cast<float>(sum * share);
        sum -= columns[at + 1 - across];
      }
    }
    std::ranges::transform(columns, raster.row(j - 2 * half), columns.begin(), std::minus());
  }
  return means;
}

// Rounded towards the goal, so that a faint brush gets there in the end.
int stepped_towards(int from, int goal, double share) {
  const int step = static_cast<int>(std::ceil(std::abs(goal - from) * std::min(share, 1.0)));
  return goal > from ? from + step : from - step;
}

// What is shown goes `weight` of the way to `value`, whatever lies under the paint.
Mark coated(Mark mark, double value, double weight) {
  const Coat old = Coat::of(mark);
  const int goal = static_cast<int>(std::round(std::clamp(value, 0.0, 1.0) * Coat::kFull));
  const double cover = old.cover + (Coat::kFull - old.cover) * weight;
  return Coat{old.cover == 0 ? goal : stepped_towards(old.value, goal, weight * Coat::kFull / cover),
              stepped_towards(old.cover, Coat::kFull, weight)}
      .mark();
}

Mark shifted(Mark mark, double rise) { return offset_mark(static_cast<float>(std::bit_cast<float>(mark) + rise)); }

Mark erased(Mark mark, Holds holds, double weight) {
  if (holds == Holds::offsets) {
    const double left = std::bit_cast<float>(mark) * (1 - weight);
    return std::abs(left) < kLeastErasedOffset ? 0 : offset_mark(static_cast<float>(left));
  }
  const Coat old = Coat::of(mark);
  return Coat{old.value, stepped_towards(old.cover, 0, weight)}.mark();
}

}  // namespace

Window Leg::samples_within(Metres radius, Metres spacing) const {
  return Window::around(hull({from.x, from.y, from.x, from.y}, {to.x, to.y, to.x, to.y}).grown(radius), spacing);
}

double Leg::squared_distance(Vec2 place) const {
  const Vec2 along = to - from;
  const double ahead = dot(place - from, along);
  const double whole = dot(along, along);
  const Vec2 gap = ahead <= 0 ? place - from : ahead >= whole ? place - to : place - from - along * (ahead / whole);
  return dot(gap, gap);
}

Raster brush_weights(const Brush& brush, std::span<const Leg> legs, const Window& window) {
  Raster weights = filled_raster(window);
  const Metres fade = brush.radius * brush.falloff;
  for (const Leg& leg : legs) {
    const Window near = overlap(window, leg.samples_within(brush.radius, window.spacing));
    for (std::int64_t j = near.south; j < near.north; ++j) {
      for (std::int64_t i = near.west; i < near.east; ++i) {
        const double squared = leg.squared_distance({window.place(i), window.place(j)});
        if (squared <= brush.radius * brush.radius) {
          const double inside = fade > 0 ? std::clamp((brush.radius - std::sqrt(squared)) / fade, 0.0, 1.0) : 1;
          float& weight = weights.row(j)[i - window.west];
          weight = std::max(weight, static_cast<float>(brush.strength * inside * inside * (3 - 2 * inside)));
        }
      }
    }
  }
  return weights;
}

std::optional<int> brush_margin(const Brush& brush, Holds holds, Metres spacing) {
  if (brush.kind == BrushKind::smooth) {
    return 2 * static_cast<int>(std::clamp<double>(std::round(brush.radius / spacing / 8), 1, kWidestSmoothingBox));
  }
  // Paint stores where a sample ends up, and sculpting how far it moves. The other must be worked out.
  const bool moves = brush.kind == BrushKind::raise || brush.kind == BrushKind::lower;
  const bool sets = brush.kind == BrushKind::paint || brush.kind == BrushKind::flatten;
  return (holds == Holds::offsets ? sets : moves) ? std::optional(0) : std::nullopt;
}

void brush_marks(const Brush& brush, Holds holds, const Raster& weights, const Raster& shown, const Window& tile,
                 Marks& marks) {
  const Window& window = weights.window();
  const bool smooths = brush.kind == BrushKind::smooth;
  const bool moves = brush.kind == BrushKind::raise || brush.kind == BrushKind::lower;
  const int half = brush_margin(brush, holds, window.spacing).value_or(0) / 2;
  const Raster smoothed = smooths ? box_means(box_means(shown, half), half) : Raster();
  const double value = brush.value.value_or(0) * (brush.kind == BrushKind::lower ? -1 : 1);
  for (std::int64_t j = window.south; j < window.north; ++j) {
    for (std::int64_t i = window.west; i < window.east; ++i) {
      const double weight = weights.at(i, j);
      if (weight == 0) {
        continue;
      }
      Mark& mark = marks[(j - tile.south) * kBrushTileSide + (i - tile.west)];
      const double goal = smooths ? smoothed.at(i, j) : value;
      if (holds == Holds::ids) {
        mark = brush.kind == BrushKind::erase ? 0 : Coat::of_id(static_cast<int>(value)).mark();
      } else if (brush.kind == BrushKind::erase) {
        mark = erased(mark, holds, weight);
      } else if (holds == Holds::offsets) {
        mark = shifted(mark, (moves ? value : goal - shown.at(i, j)) * weight);
      } else {
        mark = coated(mark, moves ? shown.at(i, j) + value : goal, weight);
      }
    }
  }
}

}  // namespace croft
