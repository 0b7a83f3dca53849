#include "croft/engine/planner.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "croft/core/float_mode.hpp"
#include "croft/core/spelling.hpp"

namespace croft {

Wire Planner::wire(const WireName& name) {
  const StandardFloatMode mode;
  if (!graph_.index.contains(name.node) && name.node.find_first_of("/[") != std::string::npos) {
    return inner_wire(name);
  }
  top_.try_node(graph_.find(name.node));
  throw_problems();
  return top_.find_wire(name);
}

Wire Planner::inner_wire(const WireName& name) {
  top_.try_node(graph_.find(name.node.substr(0, name.node.find_first_of("/["))));
  throw_problems();
  const auto found = planning_.inner_wires.find(name.node + (name.member.empty() ? "" : ".") + name.member);
  if (found == planning_.inner_wires.end()) {
    std::vector<std::string> known;
    known.reserve(planning_.inner_wires.size());
    for (const auto& entry : planning_.inner_wires) {
      known.push_back(entry.first);
    }
    throw Error(fmt::format("there is no node {} in a subgraph; {}", in_quotes(name.node),
                            known.empty() ? "leave out the path" : suggest(name.node, known)));
  }
  return found->second;
}

std::vector<Slot> Planner::products() {
  const StandardFloatMode mode;
  std::vector<Slot> slots = top_.products();
  check_ids_are_distinct(slots);
  throw_problems();
  return slots;
}

// A node's items follow each other, and share no id among themselves.
void Planner::check_ids_are_distinct(std::span<const Slot> products) {
  Origins earlier;
  for (std::size_t index = 0, first_of_node = 0; index < products.size(); ++index) {
    const Step& step = plan().steps[products[index].step];
    for (; plan().steps[products[first_of_node].step].node != step.node; ++first_of_node) {
      earlier.include(plan().layout(products[first_of_node]).origins);
    }
    const Origins& own = plan().layout(products[index]).origins;
    if (step.type->product != Product::instances || !own.may_share_ids(earlier)) {
      continue;
    }
    const Slot other =
        *std::ranges::find_if(products, [&](Slot slot) { return own.may_share_ids(plan().layout(slot).origins); });
    const std::string problem = fmt::format("its instances would have the ids of those of {}; give it another seed",
                                            in_quotes(plan().steps[other.step].node));
    planning_.problems.push_back(about_node(step.node, step.where, {{}, problem}));
  }
}

void Planner::throw_problems() {
  if (!planning_.problems.empty()) {
    tidy_diagnostics(planning_.problems);
    throw Error(planning_.problems);
  }
}

}  // namespace croft
