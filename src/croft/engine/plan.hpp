#pragma once

#include <deque>
#include <string>
#include <vector>

#include "croft/graph/node.hpp"

namespace croft {

/// One of the things on a wire. The list of them is settled by planning, so it is the same in every tile.
struct Item {
  std::string name;
  Slot slot;
};

/// No two of its items share a point's id.
struct Wire {
  DataKind kind = DataKind::points;
  std::vector<Item> items;
};

/// Steps, each after those that it reads. It only grows, so its first steps can be evaluated to plan the rest.
struct Plan {
  std::deque<Step> steps;

  const Layout& layout(Slot slot) const { return steps[slot.step].outputs[slot.output]; }
  /// Returns the step's first output.
  Slot add(Step step) {
    steps.push_back(std::move(step));
    return {steps.size() - 1, 0};
  }
};

}  // namespace croft
