#include "croft/nodes/plan_circles.hpp"

#include <algorithm>

namespace croft::nodes {

Circle circle_of(const Asset& asset) {
  std::vector<Vec2> places;
  for (const ModelPart& part : asset.model.parts) {
    std::ranges::transform(part.positions, std::back_inserter(places),
                           [](const auto& vertex) { return to_vec3(vertex).plan(); });
  }
  return enclosing_circle(places);
}

PlanCircles::PlanCircles(const Setup& setup, const Layout& layout) {
  for (const Asset& asset : layout.attributes.contains(kAssetAttribute) ? setup.assets() : std::span<const Asset>()) {
    by_asset_[text_code(asset.name)] = circle_of(asset);
  }
}

Circle PlanCircles::of(const Points& points, std::size_t row) const {
  const Values* names = points.attributes.find(kAssetAttribute);
  const auto found = names != nullptr ? by_asset_.find(names->parts[0][row]) : by_asset_.end();
  const Box box = points.bounds(row);
  const Circle own =
      found != by_asset_.end() ? found->second : Circle{box.center().plan(), length(box.size().plan()) / 2};
  const Vec3 scale = points.scale(row);
  const Affine map = Affine::from(points.position(row), points.rotation(row), scale);
  return {map.point({own.center.x, own.center.y, 0}).plan(),
          own.radius * std::max(std::abs(scale.x), std::abs(scale.y))};
}

}  // namespace croft::nodes
