#pragma once

#include <deque>
#include <optional>
#include <vector>

#include "croft/graph/node.hpp"

namespace croft {

/// Steps, each after those that it reads. It only grows, so its first steps can be evaluated to plan the rest.
class Plan {
 public:
  const Layout& layout(Slot slot) const { return steps[slot.step].outputs[slot.output]; }
  /// Returns the step's first output. Throws an Error if the plan has grown too large or too deep to evaluate.
  Slot add(Step step);
  /// Adds a step that changes parts of what its first input gives, and takes that step's name and its part in the
  /// world. Where its `content` is 0 and its other inputs are empty it must change nothing, and so changes no key.
  Slot add_patch(Step step);
  bool is_patch(std::size_t step) const { return ancestries_[step].is_patch; }
  /// What the slot is before any patch.
  Slot unpatched(Slot slot) const { return is_patch(slot.step) ? unpatched(steps[slot.step].inputs[0].from) : slot; }
  /// Whether making the slot means reading points or rasters over some whole area.
  bool needs_survey(Slot slot) const { return ancestries_[slot.step].surveys; }

  /// The furthest slot upstream of which this one holds only rows, with their ids. It may be the slot itself.
  Slot trunk(Slot slot) const { return ancestries_[slot.step].trunk.value_or(slot); }
  bool is_full() const;

  std::deque<Step> steps;
  /// What each node's parameters came to, by its path.
  std::map<std::string, std::vector<Setting>> settings;

 private:
  struct Ancestry {
    std::size_t depth = 1;
    std::optional<Slot> trunk;
    /// How many trunks have been joined to make it. Each is an origin that its layouts hold.
    std::size_t strands = 1;
    bool surveys = false;
    bool is_patch = false;
  };

  void trace_trunks(const Step& step, Ancestry& ancestry) const;

  std::vector<Ancestry> ancestries_;
  std::map<std::string, std::size_t> steps_of_node_;
};

}  // namespace croft
