#pragma once

#include "croft/data/points.hpp"
#include "croft/graph/layout.hpp"

namespace croft::nodes {

/// Adds a blank column for each of those that the points lack, as an empty input may.
inline Points with_attributes(Points points, const AttributeTypes& types) {
  for (const auto& [name, type] : types) {
    if (points.attributes.find(name) == nullptr) {
      points.attributes.set(name, Values::blank(type));
    }
  }
  return points;
}

}  // namespace croft::nodes
