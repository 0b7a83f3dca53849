#include "croft/world/edits/output_kinds.hpp"

#include <bit>

namespace croft {

unsigned OutputKinds::of(const WrittenGraph& graph, const WrittenNode& node, const Pin& output) {
  if (std::has_single_bit(output.kinds) || depth_ == kLongestChain) {
    return output.kinds;
  }
  // A cycle meets this first guess.
  const auto [entry, is_new] = known_.try_emplace({&node, &output}, output.kinds);
  if (is_new) {
    ++depth_;
    const unsigned kinds = narrowed(graph, node, output) & output.kinds;
    entry->second = kinds != 0 ? kinds : output.kinds;
    --depth_;
  }
  return entry->second;
}

unsigned OutputKinds::of(const WrittenGraph& graph, const Mention& wire) {
  const WrittenNode* source = graph.find(wire.name);
  const Pin* output = source != nullptr ? source->output_for(wire.member) : nullptr;
  return output != nullptr ? of(graph, *source, *output) : kAnyKind;
}

unsigned OutputKinds::narrowed(const WrittenGraph& graph, const WrittenNode& node, const Pin& output) {
  if (node.role == WrittenNode::Role::input) {
    const Pin* declared = graph.subgraph != nullptr ? graph.subgraph->type.find_setting(node.id) : nullptr;
    return declared != nullptr ? declared->kinds : 0;
  }
  if (const WrittenGraph* inner = world_.inside(node)) {
    const WrittenNode* end = inner->find("." + std::string(output.name));
    return end != nullptr ? wired_to(*inner, *end, false) : 0;
  }
  return wired_to(graph, node, node.type->route == nullptr);
}

unsigned OutputKinds::wired_to(const WrittenGraph& graph, const WrittenNode& node, bool only_main) {
  unsigned kinds = 0;
  for (const Mention& wire : node.mentions) {
    if (wire.is_wire() && wire.pin != nullptr && wire.pin->role == Pin::Role::input &&
        (!only_main || wire.pin->is_main())) {
      kinds |= of(graph, wire);
    }
  }
  return kinds;
}

std::string kinds_in_words(unsigned kinds) { return wire_form({.role = Pin::Role::input, .kinds = kinds}); }

}  // namespace croft
