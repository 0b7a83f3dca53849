#include "croft/algorithms/raster/mask_polygons.hpp"

namespace croft {
namespace {

// Its corners that are high enough, and where the level crosses its sides.
Loop part_of_square(const Raster& raster, std::int64_t i, std::int64_t j, double level) {
  const std::array<std::pair<std::int64_t, std::int64_t>, 4> corners{{{i, j}, {i + 1, j}, {i + 1, j + 1}, {i, j + 1}}};
  const auto place = [&](auto at) { return Vec2{raster.window().place(at.first), raster.window().place(at.second)}; };
  const auto above = [&](auto at) { return raster.at(at.first, at.second) - level; };
  Loop loop;
  for (std::size_t side = 0; side < 4; ++side) {
    if (above(corners[side]) >= 0) {
      loop.push_back(place(corners[side]));
    }
    // In one order for both squares that have this side.
    const auto [from, to] = std::minmax(corners[side], corners[(side + 1) % 4]);
    if ((above(from) >= 0) != (above(to) >= 0)) {
      loop.push_back(place(from) + (place(to) - place(from)) * (above(from) / (above(from) - above(to))));
    }
  }
  return loop;
}

}  // namespace

std::vector<Polygon> polygons_above(const Raster& raster, double level) {
  const Window& window = raster.window();
  std::vector<Loop> pieces;
  for (std::int64_t j = window.south; j + 1 < window.north; ++j) {
    const auto count = [&](std::int64_t i) {
      return int{raster.at(i, j) >= level} + int{raster.at(i, j + 1) >= level};
    };
    bool after_full = false;
    for (std::int64_t i = window.west; i + 1 < window.east; ++i) {
      const int corners = count(i) + count(i + 1);
      if (corners == 4 && after_full) {
        pieces.back()[1].x = pieces.back()[2].x = window.place(i + 1);
      } else if (corners > 0) {
        pieces.push_back(part_of_square(raster, i, j, level));
      }
      after_full = corners == 4;
    }
  }
  return pieces.empty() ? std::vector<Polygon>() : clip(pieces, AreaOperation::unite, {});
}

}  // namespace croft
