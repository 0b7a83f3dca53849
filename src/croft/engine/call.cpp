#include "croft/engine/call.hpp"

#include <algorithm>

#include "croft/core/spelling.hpp"
#include "croft/engine/bake_steps.hpp"
#include "croft/engine/item_steps.hpp"
#include "croft/engine/override_steps.hpp"
#include "croft/engine/step_signing.hpp"

namespace croft {
namespace {

class CallRouting : public Routing {
 public:
  CallRouting(Scope& scope, const Call& call)
      : Routing(call.settled, scope),
        planned(empty_outputs(call)),
        scope_(scope),
        call_(call),
        steps_(scope.planning().plan, call.settled.path, call.settled.where) {}

  const Wire& input(const Pin& pin) const override {
    ensure(call_.find(pin) != nullptr, "a node reads an optional input only if it is wired");
    return *call_.find(pin);
  }
  Wire take(const Pin& pin, const Setting& wires) override {
    for (const WireName& name : listed_wires(pin, wires)) {
      std::ranges::copy(scope_.planned(name).products, std::back_inserter(planned.products));
    }
    return scope_.input_wire(call_.settled, pin, wires);
  }
  void set(const Pin& output, Wire wire) override {
    const std::vector<const Pin*> pins = call_.node->type->pins_in_role(Pin::Role::output);
    planned.outputs.at(std::ranges::find(pins, &output) - pins.begin()) = std::move(wire);
  }
  Slot join(const Wire& wire) override { return steps_.join(wire); }
  Slot divide(Slot slot, std::size_t ways, Evaluate evaluate, Signature rule) override {
    return steps_.divide(slot, ways, std::move(evaluate), rule);
  }

  PlannedNode planned;

 private:
  Scope& scope_;
  const Call& call_;
  ItemSteps steps_;
};

const Wire* main_wire(const Call& call) {
  const auto found = std::ranges::find_if(call.inputs, [](const auto& input) { return input.first->is_main(); });
  return found != call.inputs.end() ? &found->second : nullptr;
}

Slot add_step(Scope& scope, const Call& call, std::vector<Link> links) {
  Plan& plan = scope.planning().plan;
  const NodeType& type = *call.node->type;
  Step step{call.settled.path, call.settled.where, &type, std::move(links), type.pins_in_role(Pin::Role::output)};
  const Link* main = step.main_input();
  for (const Pin* pin : step.output_pins) {
    const bool inherits = main != nullptr && pin->carries(plan.layout(main->from).kind);
    step.outputs.push_back(inherits ? plan.layout(main->from)
                                    : Layout{.kind = first_kind(*pin), .spacing = scope.world().spacing});
    if (!inherits && has_ids(step.outputs.back().kind)) {
      step.outputs.back().origins = Origins(call.settled.salt);
    }
  }
  step.signature = signature_of(type, call.settled, scope.world());
  prepare_signed(step, plan.steps.size(), call.settled, scope, type.prepare);
  return plan.add(std::move(step));
}

// The main input comes first, and is not yet linked to an item.
std::vector<Link> links_of(Scope& scope, const Call& call, ItemSteps& steps) {
  std::vector<Link> links;
  for (const auto& input : call.inputs) {
    const Pin* pin = input.first;
    if (pin->is_main()) {
      links.insert(links.begin(), {.pin = pin, .main = true});
    } else if (pin->options.listed) {
      for (const Item& item : input.second.items) {
        const auto own = std::make_shared<const ListedItem>(ListedItem{*pin, pin, item.name, item.tags});
        links.push_back({.pin = own.get(), .from = item.slot, .item = own});
      }
    } else if (!scope.attempt(call.settled.path, call.settled.given.at(pin).where,
                              [&] { links.push_back({pin, steps.join(input.second)}); })) {
      throw Abandoned();
    }
  }
  return links;
}

void apply_bake(Scope& scope, const Call& call, const Bake& bake, PlannedNode& planned) {
  std::vector<std::string> names;
  for (const Pin* pin : call.node->type->pins_in_role(Pin::Role::output)) {
    names.emplace_back(pin->name);
  }
  const auto output = static_cast<std::size_t>(std::ranges::find(names, bake.output) - names.begin());
  if (output == names.size() || call.node->type->product == Product::terrain) {
    throw Error(bake.where, "it has no output " + in_quotes(bake.output) + " to bake; delete this file, or correct it");
  }
  std::vector<Item>& items = planned.outputs[output].items;
  for (Item& item : items) {
    item.slot = add_bake_steps(scope.planning().plan, item.slot, bake, scope.world(), &item == items.data());
  }
}

}  // namespace

const Wire* Call::find(const Pin& input) const {
  const auto found = std::ranges::find_if(inputs, [&](const auto& entry) { return entry.first == &input; });
  return found != inputs.end() ? &found->second : nullptr;
}

PlannedNode empty_outputs(const Call& call) {
  const Wire* main = main_wire(call);
  PlannedNode planned;
  for (const Pin* pin : call.node->type->pins_in_role(Pin::Role::output)) {
    planned.outputs.push_back({main != nullptr && pin->carries(main->kind) ? main->kind : first_kind(*pin)});
  }
  return planned;
}

PlannedNode plan_call(Scope& scope, const Call& call) {
  const Planning& planning = scope.planning();
  planning.check_cancelled();
  // A limit on the whole plan is told once, and not for every node that comes after it.
  if (!planning.problems.empty() && (planning.plan.is_full() || planning.subgraph_uses.has_refused())) {
    throw Abandoned();
  }
  std::vector<Setting>& noted = scope.planning().plan.settings[call.settled.path];
  for (const Pin* pin : call.node->type->pins_in_role(Pin::Role::parameter)) {
    if (const auto given = call.settled.given.find(pin);
        given != call.settled.given.end() && given->second.items.size() < 16) {
      noted.push_back(given->second);
    }
  }
  if (call.node->subgraph != nullptr) {
    return plan_subgraph(scope, call);
  }
  if (call.node->type->route != nullptr) {
    return plan_routing(scope, call);
  }
  PlannedNode planned = plan_steps(scope, call);
  if (const auto bakes = scope.world().bakes->find(call.settled.path); bakes != scope.world().bakes->end()) {
    std::ranges::for_each(bakes->second, [&](const Bake& bake) { apply_bake(scope, call, bake, planned); });
  }
  const Overrides& overrides = *scope.world().overrides;
  if (const auto edits = overrides.find(call.settled.path);
      edits != overrides.end() && call.node->type->product == Product::instances) {
    std::vector<Item>& items = planned.outputs[0].items;
    for (Item& item : items) {
      item.slot =
          add_override_steps(scope.planning().plan, item.slot, edits->second, scope.world(), &item == items.data());
    }
  }
  if (call.node->type->product != Product::nothing) {
    std::ranges::transform(planned.outputs[0].items, std::back_inserter(planned.products), &Item::slot);
  }
  return planned;
}

PlannedNode plan_routing(Scope& scope, const Call& call) {
  CallRouting routing(scope, call);
  call.node->type->route(routing);
  return std::move(routing.planned);
}

PlannedNode plan_steps(Scope& scope, const Call& call) {
  // What its expressions name is planned now, so that no other step is added while its own is being set up.
  for (const std::size_t source : call.node->sources) {
    scope.try_node(source);
  }
  ItemSteps steps(scope.planning().plan, call.settled.path, call.settled.where);
  std::vector<Link> links = links_of(scope, call, steps);
  const Wire* main = main_wire(call);
  PlannedNode planned = empty_outputs(call);
  if (main != nullptr && main->items.size() > 1 && links[0].pin->options.items == Items::together) {
    links[0].from = steps.join_marked(*main);
    const std::size_t step = add_step(scope, call, links).step;
    for (std::size_t output = 0; output < planned.outputs.size(); ++output) {
      planned.outputs[output].items = steps.split({step, output}, *main);
    }
    return planned;
  }
  for (Item item : main != nullptr ? main->items : std::vector<Item>{{call.settled.path}}) {
    if (main != nullptr) {
      links[0].from = item.slot;
    }
    item.slot = add_step(scope, call, links);
    for (Wire& output : planned.outputs) {
      output.items.push_back(item);
      ++item.slot.output;
    }
  }
  return planned;
}

}  // namespace croft
