#include "croft/server/view/node_samples.hpp"

#include <algorithm>

namespace croft::server {

std::vector<Item> items_named(const Wire& wire, const std::string& name) {
  std::vector<Item> items = wire.items;
  std::erase_if(items, [&](const Item& item) { return !name.empty() && item.name != name; });
  return items;
}

Layout joint_layout(const Plan& plan, DataKind kind, std::span<const Item> items) {
  Layout all = items.empty() ? Layout{.kind = kind, .extent = kNowhere} : plan.layout(items[0].slot);
  for (const Item& item : kind != DataKind::raster && !items.empty() ? items.subspan(1) : std::span<const Item>()) {
    all.include(plan.layout(item.slot));
  }
  return all;
}

Region affordable_region(const Layout& layout, const Region& bounds, Vec2 near, double most) {
  const bool is_raster = layout.kind == DataKind::raster;
  const double density = is_raster ? 1 / (layout.spacing * layout.spacing) : layout.density;
  const Region filled = is_raster || !layout.is_bounded() ? bounds : overlap(bounds, layout.places().grown(1));
  if (filled.empty() || filled.area() * density <= most) {
    return filled.empty() ? bounds : filled;
  }
  const Metres side = std::min(std::sqrt(most / density), kWorldLimit / 100);
  const auto span_about = [side](Metres place, Metres low, Metres high) {
    const Metres step = side / 8;
    const Metres start = std::max(low, std::min(std::round(place / step) * step - side / 2, high - side));
    return Range{start, std::min(start + side, high)};
  };
  const Range across = span_about(near.x, filled.west, filled.east);
  const Range up = span_about(near.y, filled.south, filled.north);
  return {across.low, up.low, across.high, up.high};
}

Range SampleGrid::range() const {
  const auto [least, greatest] = std::ranges::minmax(values);
  return {least, greatest};
}

SampleGrid sample_grid(Evaluator& evaluator, Slot raster, const Region& region, std::int64_t most_across) {
  const Window squares = Window::squares(region, evaluator.layout(raster).spacing);
  const std::int64_t step = (std::max(squares.width(), squares.height()) + most_across - 1) / most_across;
  SampleGrid grid{(squares.width() + step - 1) / step + 1, (squares.height() + step - 1) / step + 1};
  const Window read{squares.spacing, squares.west, squares.south, squares.west + (grid.width - 1) * step + 1,
                    squares.south + (grid.height - 1) * step + 1};
  grid.region = {read.place(read.west), read.place(read.south), read.place(read.east - 1), read.place(read.north - 1)};
  grid.values.resize(static_cast<std::size_t>(grid.width * grid.height));
  evaluator.scan(raster, read.region(), [&](const Data& data) {
    const auto& part = std::get<Raster>(data);
    const Window& own = part.window();
    for (std::int64_t y = (own.south - read.south + step - 1) / step; read.south + y * step < own.north; ++y) {
      for (std::int64_t x = (own.west - read.west + step - 1) / step; read.west + x * step < own.east; ++x) {
        grid.values[y * grid.width + x] = part.at(read.west + x * step, read.south + y * step);
      }
    }
  });
  return grid;
}

}  // namespace croft::server
