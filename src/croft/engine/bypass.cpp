#include <algorithm>

#include "croft/engine/call.hpp"
#include "croft/engine/item_steps.hpp"

namespace croft {
namespace {

// The main input if it fits, or else the first wired one that does.
const Pin* input_to_hand_on(const GraphNode& node, unsigned kinds) {
  std::vector<const Pin*> inputs = node.type->pins_in_role(Pin::Role::input);
  std::erase_if(inputs, [&](const Pin* pin) {
    return pin->options.lazy || (pin->kinds & kinds) == 0 || node.find(*pin) == nullptr;
  });
  const auto main = std::ranges::find_if(inputs, &Pin::is_main);
  if (main != inputs.end()) {
    return *main;
  }
  return inputs.empty() ? nullptr : inputs[0];
}

// Expressions need a raster to read, so there is always one: the first that the node reads, or else 0 everywhere.
Wire raster_in_place_of(Scope& scope, const Call& call) {
  for (const std::size_t source : call.node->sources) {
    const std::vector<Wire>& outputs = scope.planned(source).outputs;
    if (!outputs.empty() && outputs[0].kind == DataKind::raster) {
      return outputs[0];
    }
  }
  ItemSteps steps(scope.planning().plan, call.settled.path, call.settled.where);
  return {DataKind::raster, {{call.settled.path, steps.level(0, scope.world().spacing)}}};
}

}  // namespace

PlannedNode plan_bypass(Scope& scope, const Call& call) {
  PlannedNode planned = empty_outputs(call);
  if (planned.outputs.empty()) {
    return planned;
  }
  const Pin& output = *call.node->type->pins_in_role(Pin::Role::output)[0];
  if (const Pin* input = input_to_hand_on(*call.node, output.kinds)) {
    Wire wire = scope.input_wire(call.settled, *input, *call.node->find(*input));
    if (output.carries(wire.kind)) {
      planned.outputs[0] = std::move(wire);
    }
  } else if (output.kinds == kKindBits<Raster>) {
    planned.outputs[0] = raster_in_place_of(scope, call);
  }
  return planned;
}

}  // namespace croft
