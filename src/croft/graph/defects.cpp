#include "croft/graph/defects.hpp"

#include <algorithm>

#include "croft/data/curve.hpp"
#include "croft/data/mesh.hpp"

namespace croft {
namespace {

// Whether the points keep what their layout promised the planner.
std::optional<std::string> broken_promise(const Points& points, const Layout& layout) {
  if (std::optional<std::string> defect = find_defect(points)) {
    return defect;
  }
  for (const auto& [name, type] : layout.attributes) {
    if (const Values* values = points.attributes.find(name); values == nullptr && points.size > 0) {
      return "no attribute " + name;
    }
  }
  if (points.attributes.size() > layout.attributes.size()) {
    return "an undeclared attribute";
  }
  for (std::size_t row = 0; row < points.size && layout.kind == DataKind::points; ++row) {
    const Vec2 drift = points.position(row).plan() - Vec2{points[Field::anchor_x][row], points[Field::anchor_y][row]};
    const Box bounds = points.bounds(row);
    if (!layout.spill.drift.grown(1e-6).contains(drift.x, drift.y)) {
      return "more drift than declared";
    }
    if (radius_of({bounds.min * points.scale(row), bounds.max * points.scale(row)}) > layout.spill.size() + 1e-6) {
      return "larger bounds than declared";
    }
  }
  return std::nullopt;
}

template <class Shape>
std::optional<std::string> defect_among(const Shapes<Shape>& shapes, const Layout& layout) {
  for (std::size_t index = 0; index < shapes.size(); ++index) {
    if (auto defect = find_defect(shapes[index])) {
      return defect;
    }
    if constexpr (std::is_same_v<Shape, Curve>) {
      const auto as_promised = [&](const Path& path) {
        return path.attributes.size() == layout.path_attributes.size();
      };
      if (!std::ranges::all_of(shapes[index].paths, as_promised)) {
        return "other attributes along a path than declared";
      }
    }
  }
  return std::nullopt;
}

}  // namespace

std::optional<std::string> find_defect(const Data& data, const Layout& layout) {
  if (data.index() != static_cast<std::size_t>(layout.kind)) {
    return "another kind than declared";
  }
  if (const auto* raster = std::get_if<Raster>(&data)) {
    return find_defect(*raster);
  }
  const auto* curves = std::get_if<Curves>(&data);
  const auto* meshes = std::get_if<Meshes>(&data);
  const auto defect = curves != nullptr   ? defect_among(*curves, layout)
                      : meshes != nullptr ? defect_among(*meshes, layout)
                                          : std::nullopt;
  return defect ? defect : broken_promise(rows_of(data), layout);
}

}  // namespace croft
