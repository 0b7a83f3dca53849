#include "croft/engine/plan.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "croft/graph/graph.hpp"

namespace croft {
namespace {

constexpr std::size_t kMostSteps = 100'000;
constexpr std::size_t kMostStrands = 100'000;
// Across any world. The sum of a chain of these still fits the indices of a lattice.
constexpr Metres kFurthestReach = 2 * kWorldLimit;

void check_reach(const Step& step) {
  const auto reaches_near = [](const Link& link) { return link.reach <= kFurthestReach; };
  const auto drifts_near = [](const Layout& output) {
    return Region{}.grown(kFurthestReach).contains(output.spill.drift);
  };
  if (!std::ranges::all_of(step.inputs, reaches_near) || !std::ranges::all_of(step.outputs, drifts_near)) {
    throw Error(
        fmt::format("it reaches, or moves points, more than {} km; lessen the distances, and the scales before it",
                    kFurthestReach / 1000));
  }
}

}  // namespace

bool Plan::is_full() const { return steps.size() == kMostSteps; }

void Plan::trace_trunks(const Step& step, Ancestry& ancestry) const {
  std::set<Slot> trunks;
  std::size_t strands = 0;
  for (const Link& link : step.inputs) {
    if (link.main && has_ids(step.kind()) && layout(link.from).kind == step.kind() &&
        trunks.insert(trunk(link.from)).second) {
      strands += ancestries_[trunk(link.from).step].strands;
    }
  }
  ancestry.strands = std::max<std::size_t>(strands, 1);
  const auto only_keeps_rows = [&](const Layout& output) {
    const Layout& whole = layout(*trunks.begin());
    return output.density <= whole.density && output.origins.may_share_ids(whole.origins);
  };
  if (trunks.size() == 1 && std::ranges::all_of(step.outputs, only_keeps_rows)) {
    ancestry.trunk = *trunks.begin();
  }
}

Slot Plan::add(Step step) {
  check_reach(step);
  Ancestry ancestry{.surveys = !step.surveys.empty()};
  for (const Link& link : step.inputs) {
    const Ancestry& source = ancestries_[link.from.step];
    ancestry.depth = std::max(ancestry.depth, source.depth + 1);
    ancestry.surveys |= source.surveys || (!is_tiled(step.kind()) && is_tiled(layout(link.from).kind));
  }
  // Joining items adds steps to a chain of nodes.
  if (ancestry.depth > 2 * kLongestChain) {
    throw Error(fmt::format("it ends a chain of more than {} nodes; shorten it", kLongestChain));
  }
  trace_trunks(step, ancestry);
  if (ancestry.strands > kMostStrands) {
    throw Error(fmt::format("it joins more than {} items, with those that were merged before it; merge fewer copies",
                            kMostStrands));
  }
  if (is_full()) {
    throw Error(fmt::format("nodes run more than {} times in all; merge items, or loop over fewer", kMostSteps));
  }
  const std::uint64_t identity = combine(hash_text(step.node), steps_of_node_[step.node]++);
  for (std::size_t output = 0; output < step.outputs.size(); ++output) {
    step.outputs[output].identity = combine(identity, output);
  }
  ancestries_.push_back(ancestry);
  steps.push_back(std::move(step));
  return {steps.size() - 1, 0};
}

Slot Plan::add_patch(Step step) {
  Step& patched = steps[step.inputs[0].from.step];
  step.node = patched.node;
  step.where = patched.where;
  step.output_pins = {patched.output_pins[step.inputs[0].from.output]};
  if (patched.type != nullptr && patched.type->product != Product::nothing) {
    step.type = std::exchange(patched.type, nullptr);
  }
  const Slot slot = add(std::move(step));
  ancestries_.back().is_patch = true;
  return slot;
}

}  // namespace croft
