#pragma once

#include <bit>
#include <utility>
#include <vector>

#include "croft/engine/scope.hpp"

namespace croft {

/// A node with its parameters settled and its inputs planned.
struct Call {
  const GraphNode* node = nullptr;
  SettledNode settled;
  std::vector<std::pair<const Pin*, Wire>> inputs;

  /// Null if it is not wired.
  const Wire* find(const Pin& input) const;
};

inline DataKind first_kind(const Pin& pin) { return static_cast<DataKind>(std::countr_zero(pin.kinds)); }

/// A wire with no items for each of the node's outputs.
PlannedNode empty_outputs(const Call& call);

/// Adds the steps of a node, whichever of the three sorts it is.
PlannedNode plan_call(Scope& scope, const Call& call);
PlannedNode plan_steps(Scope& scope, const Call& call);
PlannedNode plan_routing(Scope& scope, const Call& call);
PlannedNode plan_subgraph(Scope& scope, const Call& call);

/// Calls the node once for each item of the inputs that `loop` names.
PlannedNode plan_loop(Scope& scope, const Call& call);
/// Hands an input on to the first output, and plans no other. Of the call, only the node and the path are read.
PlannedNode plan_bypass(Scope& scope, const Call& call);

}  // namespace croft
