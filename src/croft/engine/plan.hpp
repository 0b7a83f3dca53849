#pragma once

#include <deque>
#include <vector>

#include "croft/graph/node.hpp"

namespace croft {

/// Steps, each after those that it reads. It only grows, so its first steps can be evaluated to plan the rest.
class Plan {
 public:
  const Layout& layout(Slot slot) const { return steps[slot.step].outputs[slot.output]; }
  /// Returns the step's first output. Throws an Error if the plan has grown too large or too deep to evaluate.
  Slot add(Step step);
  /// Whether making the slot means reading points or rasters over some whole area.
  bool needs_survey(Slot slot) const { return ancestries_[slot.step].surveys; }

  std::deque<Step> steps;

 private:
  struct Ancestry {
    std::size_t depth = 1;
    bool surveys = false;
  };

  std::vector<Ancestry> ancestries_;
  std::map<std::string, std::size_t> steps_of_node_;
};

}  // namespace croft
