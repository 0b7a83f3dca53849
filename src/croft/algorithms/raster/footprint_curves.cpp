#include "croft/algorithms/curves/area_booleans.hpp"
#include "croft/algorithms/curves/outlines.hpp"
#include "croft/algorithms/mesh/sections.hpp"
#include "croft/algorithms/raster/filled_raster.hpp"
#include "croft/algorithms/raster/footprint.hpp"

namespace croft {
namespace {

constexpr std::int64_t kSmallestBlock = 4;

Metres widest_of(const Curve& curve) {
  Metres widest = 0;
  std::ranges::for_each(curve.paths, [&](const Path& path) { widest = std::max(widest, greatest_width(path)); });
  return widest;
}

template <class Keep>
Curves curves_where(const Curves& curves, const Keep& keep) {
  return curves.subset(rows_where(curves.size(), [&](std::size_t row) { return keep(curves[row]); }));
}

// Depth in a union is more than that in any of its parts, so it takes the union's own edge.
Curves corridor_outlines(const Curves& curves) {
  return outlines_of(curves_where(curves, [](const Curve& curve) { return widest_of(curve) > 0; }), {.areas = false});
}

}  // namespace

CurveFootprint::CurveFootprint(const Curves& curves, bool fill, Fade fade)
    : fade_(fade),
      corridors_(
          curves_where(curves, [&](const Curve& curve) { return !fill || !curve.closed() || widest_of(curve) > 0; }),
          CurveIndex::Areas::left_out),
      outlines_(fade.margin < 0 ? corridor_outlines(curves) : curves.subset({})),
      areas_(fill ? in_id_order(std::array{only_closed(curves), outlines_}) : outlines_) {
  for (std::size_t row = 0; row < curves.size(); ++row) {
    widest_ = std::max(widest_, widest_of(curves[row]));
  }
}

Raster CurveFootprint::in(const Window& window) const {
  Raster mask = filled_raster(window, 0);
  draw(window, mask);
  return mask;
}

// A distance changes no faster than the place does, so one from a block's middle settles most blocks whole.
void CurveFootprint::draw(const Window& block, Raster& mask) const {
  if (block.empty()) {
    return;
  }
  const Region places{block.place(block.west), block.place(block.south), block.place(block.east - 1),
                      block.place(block.north - 1)};
  const Metres radius = length(Vec2{places.width(), places.height()}) / 2 + 1e-3;
  const Metres band = std::max(-fade_.margin, fade_.reach()) + 1e-3;
  const Metres beyond = areas_.signed_distance(places.center(), band + 2 * radius);
  const bool all_inside = beyond + radius < fade_.margin;
  const bool near_area = beyond - radius < fade_.reach();
  const Metres corridor_reach = widest_ + fade_.reach() + radius;
  const bool near_corridor =
      !all_inside && corridor_reach > 0 && corridors_.nearest_in_plan(places.center(), corridor_reach);
  if (!near_area && !near_corridor) {
    return;
  }
  if (!all_inside && std::max(block.width(), block.height()) > kSmallestBlock) {
    Window first = block, second = block;
    if (block.width() > block.height()) {
      first.east = second.west = block.west + block.width() / 2;
    } else {
      first.north = second.south = block.south + block.height() / 2;
    }
    draw(first, mask);
    draw(second, mask);
    return;
  }
  for (std::int64_t j = block.south; j < block.north; ++j) {
    const std::span<float> row = mask.row(j).subspan(block.west - mask.window().west, block.width());
    if (all_inside) {
      std::ranges::fill(row, 1.0F);
      continue;
    }
    for (std::int64_t i = block.west; i < block.east; ++i) {
      const Vec2 place{block.place(i), block.place(j)};
      const Metres to_area = near_area ? areas_.signed_distance(place, band) : band;
      row[i - block.west] =
          fade_.at(std::min(to_area, near_corridor ? corridors_.corridor_distance(place, band) : band));
    }
  }
}

}  // namespace croft
