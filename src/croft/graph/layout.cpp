#include "croft/graph/layout.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "croft/core/error.hpp"
#include "croft/core/spelling.hpp"
#include "croft/data/curve.hpp"

namespace croft {
namespace {

// So that a few points on one spot are not taken for a dense crowd.
constexpr Metres kLeastSpread = 16;

void include_types(AttributeTypes& all, const AttributeTypes& more) {
  for (const auto& [name, type] : more) {
    ValueType& ours = all.try_emplace(name, type).first->second;
    if (ours != type && (!is_numeric(ours) || !is_numeric(type))) {
      throw Error(fmt::format("attribute {} is a {} on one wire and a {} on another; rename one of them",
                              in_quotes(name), type_name(ours), type_name(type)));
    }
    ours = std::max(ours, type);
  }
}

void describe_points(const Points& points, Layout& layout) {
  layout.extent = kNowhere;
  layout.spill = {.radius = 0, .scale = 0};
  for (std::size_t row = 0; row < points.size; ++row) {
    const Vec2 anchor{points[Field::anchor_x][row], points[Field::anchor_y][row]};
    const Vec2 drift = points.position(row).plan() - anchor;
    const Vec3 scale = points.scale(row);
    if (!Region{}.grown(kWorldLimit).contains(anchor.x, anchor.y)) {
      throw Error(fmt::format("a point lies more than {} km from the origin; move it nearer", kWorldLimit / 1000));
    }
    layout.extent = hull(layout.extent, Region{anchor.x, anchor.y, anchor.x, anchor.y}.grown(kRoundingSlack));
    layout.spill.drift = hull(layout.spill.drift, {drift.x, drift.y, drift.x, drift.y});
    layout.spill.radius = std::max(layout.spill.radius, radius_of(points.bounds(row)));
    layout.spill.scale = std::max({layout.spill.scale, std::abs(scale.x), std::abs(scale.y), std::abs(scale.z)});
  }
  layout.density = points.size > 0 ? static_cast<double>(points.size) / layout.extent.grown(kLeastSpread).area() : 0;
}

}  // namespace

Region anchors_of(const Region& region, const Spill& spill) {
  const Region& drift = spill.drift;
  if (drift == Region{}) {
    return region;
  }
  return Region{region.west - drift.east, region.south - drift.north, region.east - drift.west,
                region.north - drift.south}
      .grown(kRoundingSlack);
}

AttributeTypes types_of(const Attributes& attributes) {
  AttributeTypes types;
  for (const auto& [name, values] : attributes) {
    types.emplace(name, values.type);
  }
  return types;
}

void Layout::include(const Layout& other) {
  include_types(attributes, other.attributes);
  include_types(path_attributes, other.path_attributes);
  spill = {hull(spill.drift, other.spill.drift), std::max(spill.radius, other.spill.radius),
           std::max(spill.scale, other.spill.scale)};
  const bool apart = overlap(extent, other.extent).empty();
  density = apart ? std::max(density, other.density) : density + other.density;
  extent = hull(extent, other.extent);
  origins.include(other.origins);
  surfaces.insert(other.surfaces.begin(), other.surfaces.end());
}

void Layout::describe(const Data& data) {
  ensure(data.index() == static_cast<std::size_t>(kind), "a node gives the kind that it declared");
  attributes = types_of(rows_of(data).attributes);
  if (const auto* points = std::get_if<Points>(&data)) {
    describe_points(*points, *this);
  } else if (const auto* curves = std::get_if<Curves>(&data); curves != nullptr && curves->size() > 0) {
    path_attributes = types_of((*curves)[0].paths[0].attributes);
  }
}

Region Layout::places() const {
  const Region& drift = spill.drift;
  return extent.empty() ? Region{}
                        : Region{extent.west + drift.west, extent.south + drift.south, extent.east + drift.east,
                                 extent.north + drift.north}
                              .grown(kRoundingSlack);
}

}  // namespace croft
