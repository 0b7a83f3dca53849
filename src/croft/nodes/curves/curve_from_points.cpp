#include <algorithm>
#include <map>

#include "croft/algorithms/curves/spline.hpp"
#include "croft/algorithms/curves/stations.hpp"
#include "croft/graph/node.hpp"
#include "croft/nodes/blank_attributes.hpp"

namespace croft::nodes::curve_from_points {
namespace {

constexpr Input<Points> kPoints{"points", "The control points. There must be an end to them."};
constexpr Param<Expression> kOrder{"order", "The curve runs from the lowest value to the highest."};
constexpr Param<std::string> kBy{
    "by", "An attribute. Each of its values gets a curve, which carries it.", {.otherwise = "there is one curve"}};
constexpr Param<bool> kClosed{"closed", "Joins the last point to the first, to bound an area.", {.initial = 0}};
constexpr Param<bool> kSmooth{"smooth", "Bends smoothly through the points.", {.initial = 0}};
constexpr Param<Expression> kWidth{"width", "From edge to edge, at each point.", {.initial = 0}};
constexpr Output<Curves> kCurves{"curves", "The curves, with the points' other attributes along them."};

// The rows of each curve in order, by the curve's id.
std::map<std::uint64_t, std::vector<std::uint32_t>> groups_of(const Points& points, const Numbers& order,
                                                              const Values* by, std::uint64_t salt) {
  Rows rows = rows_where(points.size, [](std::size_t /*row*/) { return true; });
  std::ranges::sort(rows, {}, [&](std::uint32_t row) { return std::pair(order[row], points.ids[row]); });
  std::map<std::uint64_t, std::vector<std::uint32_t>> groups;
  for (const std::uint32_t row : rows) {
    std::uint64_t id = mix(salt);
    for (std::size_t part = 0; by != nullptr && part < part_count(by->type); ++part) {
      id = combine_number(id, by->parts[part][row]);
    }
    groups[id].push_back(row);
  }
  return groups;
}

std::optional<Path> path_through(const Points& points, const Numbers& widths, const Setup& setup) {
  Path controls{.closed = setup[kClosed], .attributes = points.attributes};
  const bool corner = !setup[kSmooth];
  for (std::size_t row = 0; row < points.size; ++row) {
    const Metres half = std::clamp(widths[row], 0.0, kWorldLimit) / 2;
    controls.vertices.push_back({points.position(row), half, half, 0, mix(points.ids[row]) | 1, corner});
  }
  const std::optional<Path> distinct = tidied(std::move(controls));
  return distinct ? spline_through(*distinct) : std::nullopt;
}

Evaluate prepare(Setup& setup) {
  const Layout subject = setup[kPoints];
  const Formula order = setup.numeric_formula(kOrder, subject);
  const Formula width = setup.numeric_formula(kWidth, subject);
  const std::string by = setup.value_or(kBy, {});
  Points points = with_attributes(setup.all_points(kPoints), subject.attributes);
  const Numbers places = setup.now().compute(order, points).parts[0];
  const Numbers widths = setup.now().compute(width, points).parts[0];
  Points own{.size = points.size};
  if (setup.given(kBy)) {
    setup.attribute_type(kBy, kPoints, by);
    own.attributes.set(by, *points.attributes.find(by));
    points.attributes.erase(by);
  }
  for (Attribute& attribute : points.attributes) {
    attribute.values.type = attribute.values.type == ValueType::integer ? ValueType::number : attribute.values.type;
  }
  ShapesMaker<Curve> maker(own);
  for (const auto& [id, rows] : groups_of(points, places, own.attributes.find(by), setup.salt())) {
    if (std::optional<Path> path = path_through(points.subset(rows), widths.subset(rows), setup)) {
      maker.add({{std::move(*path)}}, rows[0], id);
    } else {
      setup.warn(kPoints, "a curve is left out: it needs two different points, or three if it is closed");
    }
  }
  setup[kCurves].path_attributes = types_of(points.attributes);
  return setup.give({maker.finish()});
}

}  // namespace

extern const NodeType kType{
    .name = "curve_from_points",
    .family = "Curves",
    .summary = "Joins points, in order, into curves.",
    .reach = "all of the points",
    .pins = {kPoints, kOrder, kBy, kClosed, kSmooth, kWidth, kCurves},
    .example = R"(points = "@landmarks"
order = "x"
by = "kind"
smooth = true)",
    .prepare = prepare,
};

}  // namespace croft::nodes::curve_from_points
