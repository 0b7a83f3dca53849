#include <fmt/core.h>

#include <algorithm>

#include "croft/core/spelling.hpp"
#include "croft/engine/call.hpp"
#include "croft/engine/item_steps.hpp"
#include "croft/graph/subgraph.hpp"

namespace croft {
namespace {

Wire wire_into(Scope& scope, const Call& call, const Pin& input) {
  if (const Wire* wired = call.find(input)) {
    return *wired;
  }
  if (input.options.initial.count == 0) {
    return {.kind = first_kind(input), .absent = true};
  }
  ItemSteps steps(scope.planning().plan, call.settled.path, call.settled.where);
  return {DataKind::raster,
          {{std::string(input.name), steps.level(input.options.initial.numbers[0], scope.world().spacing)}}};
}

Scope::Use use_of(Scope& scope, const Call& call) {
  const Subgraph& subgraph = *call.node->subgraph;
  const bool see_through = call.node->is_see_through();
  Scope::Use use{call.settled.path + "/", see_through ? scope.use().salt : call.settled.salt, scope.use().through};
  use.is_see_through = see_through;
  use.through.push_back(call.settled.where);
  for (const ParameterDeclaration& declared : subgraph.parameters) {
    if (const auto given = call.settled.given.find(subgraph.type.find_setting(declared.name));
        given != call.settled.given.end()) {
      try {
        declared.check_limits(given->second);
      } catch (const Error& error) {
        throw Error(given->second.where, fmt::format("in {}, {}", in_quotes(declared.name), error.what()));
      }
      use.parameters[declared.name] = given->second;
    }
  }
  for (const Pin* input : subgraph.type.pins_in_role(Pin::Role::input)) {
    use.inputs.push_back(wire_into(scope, call, *input));
  }
  return use;
}

}  // namespace

PlannedNode plan_subgraph(Scope& scope, const Call& call) {
  const Subgraph& subgraph = *call.node->subgraph;
  scope.planning().subgraph_uses.add(subgraph);
  Scope inner(scope.planning(), subgraph.graph, use_of(scope, call));
  const std::size_t known_problems = scope.planning().problems.size();
  PlannedNode planned{.products = inner.products()};
  const std::vector<const Pin*> outputs = subgraph.type.pins_in_role(Pin::Role::output);
  for (std::size_t index = subgraph.graph.nodes.size() - outputs.size(); const Pin* pin : outputs) {
    const Wire& wire = planned.outputs.emplace_back(inner.planned(index).outputs[0]);
    if (!wire.items.empty() && !pin->carries(wire.kind)) {
      throw Error(subgraph.graph.nodes[index].where,
                  fmt::format("output {} is declared as {}, but is given {}; change one of them", in_quotes(pin->name),
                              wire_form(*pin), kind_name(wire.kind)));
    }
    ++index;
  }
  if (scope.planning().problems.size() > known_problems) {
    throw Abandoned();
  }
  return planned;
}

}  // namespace croft
