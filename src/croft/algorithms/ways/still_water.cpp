#include "croft/algorithms/ways/still_water.hpp"

#include <algorithm>

#include "croft/algorithms/curves/segment_math.hpp"
#include "croft/algorithms/mesh/mesh_builder.hpp"
#include "croft/algorithms/ways/contours.hpp"

namespace croft {
namespace {

// An edge that is not level in plan, and how far north of `low` the area to its east has been filled.
struct Shore {
  Vec2 low, high;
  double filled = 0;
  const Shore* opposite = nullptr;

  Vec2 at(double y) const { return {part_way(low.x, high.x, (y - low.y) / (high.y - low.y)), y}; }
};

// Sweeps northwards, and shows `see` a trapezoid for each stretch over which two edges face each other.
template <class See>
void cut_into_trapezoids(const Polygon& polygon, const See& see) {
  std::vector<Shore> shores;
  std::vector<double> rows;
  for (const Loop& loop : polygon) {
    for (std::size_t corner = 0; corner < loop.size(); ++corner) {
      const Vec2 from = loop[corner];
      const Vec2 to = loop[(corner + 1) % loop.size()];
      rows.push_back(from.y);
      if (from.y != to.y) {
        shores.push_back(from.y < to.y ? Shore{from, to} : Shore{to, from});
      }
    }
  }
  std::ranges::sort(rows);
  rows.erase(std::ranges::unique(rows).begin(), rows.end());
  std::ranges::stable_sort(shores, {}, [](const Shore& shore) { return shore.low.y; });
  std::vector<Shore*> crossing;
  auto next = shores.begin();
  for (std::size_t row = 0; row < rows.size(); ++row) {
    const double y = rows[row];
    const auto face = [&](Shore& west, const Shore* east) {
      if (west.opposite != east) {
        if (west.opposite != nullptr) {
          see({west.at(west.filled), west.opposite->at(west.filled), west.opposite->at(y), west.at(y)});
        }
        west.opposite = east;
        west.filled = y;
      }
    };
    for (Shore* shore : crossing) {
      face(*shore, shore->high.y > y ? shore->opposite : nullptr);
    }
    std::erase_if(crossing, [&](const Shore* shore) { return shore->high.y <= y; });
    for (; next != shores.end() && next->low.y <= y; ++next) {
      crossing.push_back(&*next);
    }
    std::ranges::stable_sort(crossing, {}, [&](const Shore* shore) { return shore->at((y + rows[row + 1]) / 2).x; });
    for (std::size_t place = 0; place < crossing.size(); ++place) {
      face(*crossing[place], place % 2 == 0 ? crossing[place + 1] : nullptr);
    }
  }
}

}  // namespace

Loop loop_around(const Region& region) {
  return {{region.west, region.south},
          {region.east, region.south},
          {region.east, region.north},
          {region.west, region.north}};
}

Mesh still_water(std::span<const Loop> area, const Region& piece, const Raster* ground, const WaterSheet& sheet) {
  std::vector<Loop> allowed{loop_around(piece)};
  if (ground != nullptr) {
    const std::vector<Polygon> wet =
        clip(allowed, AreaOperation::intersect, contours_of(*ground, sheet.level + kShoreTuck, Enclosed::below));
    allowed.clear();
    for (Polygon polygon : wet) {
      std::ranges::move(polygon, std::back_inserter(allowed));
    }
  }
  // Near the piece, so that floats hold the coordinates, and a whole number of repeats from the world's origin.
  const Vec2 near = piece.center() * (1 / sheet.texture_size);
  MeshBuilder builder({sheet.material});
  for (const Polygon& polygon : clip(allowed, AreaOperation::intersect, area)) {
    cut_into_trapezoids(polygon, [&](const std::array<Vec2, 4>& places) {
      std::array<Corner, 4> corners;
      std::ranges::transform(places, corners.begin(), [&](Vec2 place) {
        return Corner{.position = {place.x, place.y, sheet.level},
                      .uv = {place.x / sheet.texture_size - std::round(near.x),
                             std::round(near.y) - place.y / sheet.texture_size}};
      });
      builder.add_polygon(corners);
    });
  }
  return builder.finish();
}

}  // namespace croft
