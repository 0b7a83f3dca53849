#pragma once

#include <map>

#include "croft/algorithms/layout/circles.hpp"
#include "croft/data/model.hpp"
#include "croft/graph/setup.hpp"

namespace croft::nodes {

/// What encloses an asset's model, seen from above and in its own axes.
Circle circle_of(const Asset& asset);

/// The circles of the points on an input: of the assets that they name, or else of their bounds.
class PlanCircles {
 public:
  PlanCircles(const Setup& setup, const Layout& layout);

  Circle of(const Points& points, std::size_t row) const;

 private:
  /// By the code of the asset's name.
  std::map<double, Circle> by_asset_;
};

}  // namespace croft::nodes
