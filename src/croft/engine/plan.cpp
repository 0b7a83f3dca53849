#include "croft/engine/plan.hpp"

#include <fmt/core.h>

#include "croft/graph/graph.hpp"

namespace croft {
namespace {

constexpr std::size_t kMostSteps = 100'000;

}  // namespace

Slot Plan::add(Step step) {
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
  if (steps.size() == kMostSteps) {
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
