#include "croft/algorithms/raster/pixel_outlines.hpp"

#include <algorithm>
#include <array>

namespace croft {
namespace {

// Along each row, or each column. Shrinking leaves only the pixels that end a long enough run; growing puts the rest of
// that run back.
void change_runs(PixelMask& mask, int side, bool along_rows, bool shrinks) {
  const int lines = along_rows ? mask.height : mask.width, size = along_rows ? mask.width : mask.height;
  for (int line = 0; line < lines; ++line) {
    for (int step = 0, run = 0; step < size; ++step) {
      const std::size_t along = shrinks ? step : size - 1 - step;
      std::uint8_t& pixel =
          mask.pixels[along_rows ? std::size_t{1} * line * mask.width + along : along * mask.width + line];
      if (shrinks) {
        run = pixel != 0 ? run + 1 : 0;
      } else {
        run = pixel != 0 ? side : run - 1;
      }
      pixel = run >= (shrinks ? side : 1) ? 1 : 0;
    }
  }
}

// From the south-west corner of a pixel, eastwards. `followed` notes each pixel whose south edge is passed.
Loop outline_from(const PixelMask& mask, int start_i, int start_j, std::vector<bool>& followed) {
  // East, north, west and south; and the pixel that lies ahead and to the left, going each way.
  constexpr std::array<std::array<int, 2>, 4> kSteps{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};
  constexpr std::array<std::array<int, 2>, 4> kAheadLeft{{{0, 0}, {-1, 0}, {-1, -1}, {0, -1}}};
  Loop loop;
  int i = start_i, j = start_j;
  const auto is_set = [&](std::size_t way) { return mask.at(i + kAheadLeft.at(way)[0], j + kAheadLeft.at(way)[1]); };
  for (std::size_t way = 0; loop.empty() || way != 0 || i != start_i || j != start_j;) {
    if (way == 0) {
      followed[std::size_t{1} * j * mask.width + i] = true;
    }
    i += kSteps.at(way)[0];
    j += kSteps.at(way)[1];
    const std::size_t right = (way + 3) % 4;
    if (const std::size_t next = !is_set(way) ? (way + 1) % 4 : is_set(right) ? right : way; next != way) {
      loop.push_back({1.0 * i, 1.0 * j});
      way = next;
    }
  }
  return loop;
}

}  // namespace

void drop_thin_lines(PixelMask& mask, int side) {
  for (const bool shrinks : {true, false}) {
    change_runs(mask, side, true, shrinks);
    change_runs(mask, side, false, shrinks);
  }
}

std::vector<Loop> pixel_outlines(const PixelMask& mask) {
  std::vector<Loop> loops;
  std::vector<bool> followed(mask.pixels.size());
  for (int j = 0; j < mask.height; ++j) {
    for (int i = 0; i < mask.width; ++i) {
      if (mask.at(i, j) && !mask.at(i, j - 1) && !followed[std::size_t{1} * j * mask.width + i]) {
        loops.push_back(outline_from(mask, i, j, followed));
      }
    }
  }
  return loops;
}

Loop straightened(const Loop& loop, double tolerance) {
  // From the vertex furthest to the south-west, which is a true corner.
  Loop ring = loop;
  std::ranges::rotate(ring, std::ranges::min_element(ring, {}, [](Vec2 place) { return place.x + place.y; }));
  ring.push_back(ring[0]);
  Loop kept;
  for (std::vector<std::size_t> ends{ring.size() - 1, 0}; ends.size() > 1;) {
    const std::size_t from = ends.back(), to = ends[ends.size() - 2];
    const Vec2 chord = ring[to] - ring[from];
    std::size_t furthest = from;
    double most = tolerance;
    for (std::size_t index = from + 1; index < to; ++index) {
      const Vec2 arm = ring[index] - ring[from];
      const double along = chord == Vec2{} ? 0 : std::clamp(dot(arm, chord) / dot(chord, chord), 0.0, 1.0);
      if (const double distance = length(arm - chord * along); distance > most) {
        most = distance;
        furthest = index;
      }
    }
    if (furthest != from) {
      ends.insert(ends.end() - 1, furthest);
    } else {
      kept.push_back(ring[from]);
      ends.pop_back();
    }
  }
  // A chord that ran beside a straight side may have split it anywhere.
  Loop corners;
  for (std::size_t index = 0; index < kept.size(); ++index) {
    const Vec2 before = corners.empty() ? kept.back() : corners.back(),
               chord = kept[(index + 1) % kept.size()] - before;
    if (std::abs(cross(kept[index] - before, chord)) > tolerance * length(chord)) {
      corners.push_back(kept[index]);
    }
  }
  return corners;
}

}  // namespace croft
