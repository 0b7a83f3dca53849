#include "croft/algorithms/booleans/booleans.hpp"

#include <fmt/core.h>

#include "croft/algorithms/booleans/live_boolean.hpp"

namespace croft {
namespace {

// It does not own the solid.
BooleanStep step_on(BooleanOperation operation, const Solid& solid, std::string name) {
  return {.operation = operation, .solid = {std::shared_ptr<const Solid>(), &solid}, .name = std::move(name)};
}

Solid boolean_of_two(BooleanOperation operation, const Solid& first, const Solid& second) {
  return boolean_of(std::array{step_on(BooleanOperation::unite, first, "the first solid"),
                               step_on(operation, second, "the second solid")});
}

}  // namespace

Solid boolean_of(std::span<const BooleanStep> steps) { return LiveBoolean().update(steps); }

Solid union_minus(std::span<const Solid> solids, std::span<const Solid> cutters) {
  std::vector<BooleanStep> steps;
  steps.reserve(solids.size() + cutters.size());
  for (std::size_t index = 0; index < solids.size(); ++index) {
    steps.push_back(step_on(BooleanOperation::unite, solids[index], fmt::format("solid {}", index + 1)));
  }
  for (std::size_t index = 0; index < cutters.size(); ++index) {
    steps.push_back(step_on(BooleanOperation::subtract, cutters[index], fmt::format("cutter {}", index + 1)));
  }
  return boolean_of(steps);
}

Solid union_of(const Solid& first, const Solid& second) {
  return boolean_of_two(BooleanOperation::unite, first, second);
}

Solid difference_of(const Solid& first, const Solid& second) {
  return boolean_of_two(BooleanOperation::subtract, first, second);
}

Solid intersection_of(const Solid& first, const Solid& second) {
  return boolean_of_two(BooleanOperation::intersect, first, second);
}

}  // namespace croft
