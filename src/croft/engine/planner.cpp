#include "croft/engine/planner.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>

#include "croft/core/float_mode.hpp"
#include "croft/core/spelling.hpp"
#include "croft/engine/item_steps.hpp"
#include "croft/graph/settling.hpp"

namespace croft {
namespace {

bool needs_survey(const Plan& plan, std::size_t last) {
  std::vector<bool> needed(last + 1);
  needed[last] = true;
  for (std::size_t step = last + 1; step-- > 0;) {
    if (needed[step] && plan.steps[step].survey) {
      return true;
    }
    for (const Link& link : plan.steps[step].inputs) {
      needed[link.from.step] = needed[link.from.step] || needed[step];
    }
  }
  return false;
}

DataKind kind_given(const Pin& output, const Wire* main) {
  return main != nullptr && output.carries(main->kind) ? main->kind
                                                       : static_cast<DataKind>(std::countr_zero(output.kinds));
}

// One row's value: the column that is named, or else the only one, or else "value".
WireMeaning value_in(const Table& table, const std::string& node, const std::string& member) {
  if (table.size != 1) {
    throw Error(fmt::format("@{} has {} rows; a value must come from a table of one row", node, table.size));
  }
  if (const Values* named = table.attributes.find(member)) {
    return {.value = *named, .took_member = true};
  }
  const Values* usual =
      table.attributes.size() == 1 ? &table.attributes.begin()->values : table.attributes.find("value");
  if (usual == nullptr) {
    std::vector<std::string> columns;
    std::ranges::transform(table.attributes, std::back_inserter(columns), &Attribute::name);
    throw Error(fmt::format("name a column, as @{}.column; {}", node, suggest(member, columns)));
  }
  return {.value = *usual};
}

}  // namespace

Planner::Planner(const Graph& graph, const WorldSettings& world, EvaluationOptions options,
                 std::vector<Diagnostic> problems)
    : graph_(graph),
      world_(world),
      evaluator_(plan_, std::move(options)),
      nodes_(graph.nodes.size()),
      problems_(std::move(problems)) {}

Wire Planner::wire(const WireName& name) {
  const StandardFloatMode mode;
  try_node(graph_.find(name.node));
  throw_problems();
  return find_wire(name);
}

std::vector<Slot> Planner::products() {
  const StandardFloatMode mode;
  std::vector<Slot> slots;
  std::map<std::uint64_t, const GraphNode*> makers;
  for (std::size_t index = 0; index < graph_.nodes.size(); ++index) {
    const GraphNode& node = graph_.nodes[index];
    try_node(index);
    if (!nodes_[index].outputs || node.type->product == Product::nothing) {
      continue;
    }
    for (const Item& item : outputs_of(index)[0].items) {
      slots.push_back(item.slot);
      for (const std::uint64_t origin : plan_.layout(item.slot).origins) {
        const GraphNode* other = makers.try_emplace(origin, &node).first->second;
        if (other != &node && node.type->product == Product::instances) {
          const std::string problem = fmt::format(
              "its instances would have the ids of those of {}; give it another seed", in_quotes(other->name));
          problems_.push_back(about_node(node.name, node.where, {{}, problem}));
        }
      }
    }
  }
  throw_problems();
  return slots;
}

void Planner::throw_problems() {
  if (!problems_.empty()) {
    tidy_diagnostics(problems_);
    throw Error(problems_);
  }
}

bool Planner::attempt(const GraphNode& node, const Location& place, const std::function<void()>& work) {
  try {
    work();
    return true;
  } catch (const Error& error) {
    problems_.push_back(about_node(node.name, place, error.diagnostics()[0]));
  } catch (const Abandoned&) {
    ensure(!problems_.empty(), "a node is given up only for a problem that has been noted");
  }
  return false;
}

void Planner::try_node(std::size_t index) {
  const GraphNode& node = graph_.nodes[index];
  if (!std::exchange(nodes_[index].tried, true)) {
    attempt(node, node.where, [&] { nodes_[index].outputs = plan_node(node); });
  }
}

const Planner::Wires& Planner::outputs_of(std::size_t index) {
  try_node(index);
  if (!nodes_[index].outputs) {
    throw Abandoned();
  }
  return *nodes_[index].outputs;
}

std::optional<std::size_t> Planner::output_named(std::size_t node, const std::string& member) const {
  const std::vector<const Pin*> pins = graph_.nodes[node].type->pins_in_role(Pin::Role::output);
  const auto found = std::ranges::find(pins, member, &Pin::name);
  return found != pins.end() ? std::optional<std::size_t>(found - pins.begin()) : std::nullopt;
}

const Wire& Planner::find_wire(const WireName& name) {
  const std::size_t node = graph_.find(name.node);
  const Wires& outputs = outputs_of(node);
  const std::optional<std::size_t> output = output_named(node, name.member);
  if (!output && !name.member.empty()) {
    std::vector<std::string> known;
    for (const Pin* pin : graph_.nodes[node].type->pins_in_role(Pin::Role::output)) {
      known.emplace_back(pin->name);
    }
    throw Error(fmt::format("{} has no output {}; {}", in_quotes(name.node), in_quotes(name.member),
                            suggest(name.member, known)));
  }
  return outputs[output.value_or(0)];
}

Surroundings::Target Planner::target(const std::string& node, const std::string& member) {
  const std::size_t index = graph_.find(node);
  const Wires& outputs = outputs_of(index);
  const std::optional<std::size_t> output = output_named(index, member);
  const Wire& wire = outputs[output.value_or(0)];
  if (wire.kind != DataKind::raster && wire.kind != DataKind::table) {
    throw Error(fmt::format("@{} gives {}; only a raster or a value can be read here", node, kind_name(wire.kind)));
  }
  if (wire.items.size() != 1) {
    throw Error(fmt::format("@{} gives {} items; only one can be read here", node, wire.items.size()));
  }
  const Slot slot = wire.items[0].slot;
  if (wire.kind == DataKind::raster) {
    return {slot, {.took_member = output.has_value()}};
  }
  if (!problems_.empty() && needs_survey(plan_, slot.step)) {
    throw Abandoned();
  }
  WireMeaning meaning = value_in(std::get<Table>(evaluator_.value(slot)), node, member);
  meaning.took_member |= output.has_value();
  return {std::nullopt, meaning};
}

Wire Planner::input_wire(const GraphNode& node, const Pin& pin, const Setting& setting) {
  Wire all{kind_given(pin, nullptr)};
  bool first = true;
  for (const WireName& name : listed_wires(pin, setting)) {
    const Wire& wire = find_wire(name);
    if (!pin.carries(wire.kind) || (!first && wire.kind != all.kind)) {
      throw Error(fmt::format("{} takes {}, but {} gives {}; wire it to another node", in_quotes(pin.name),
                              first ? wire_form(pin) : std::string(kind_name(all.kind)), in_quotes(name.node),
                              kind_name(wire.kind)));
    }
    all.kind = wire.kind;
    first = false;
    const std::size_t source = graph_.find(name.node);
    const std::uint64_t salt = combine(graph_.nodes[source].salt, output_named(source, name.member).value_or(0));
    ItemSteps(plan_, node.name, setting.where).append(all, wire, salt);
  }
  return all;
}

Planner::Wires Planner::plan_node(const GraphNode& node) {
  SettledNode settled{node.salt};
  InputWires inputs;
  bool sound = !node.broken;
  // Each setting is tried, so that all of a node's problems are told at once.
  for (const auto& entry : node.settings) {
    sound &= attempt(node, entry.second.where, [&] {
      const auto& [pin, setting] = entry;
      if (pin->role == Pin::Role::input) {
        inputs.emplace_back(pin, input_wire(node, *pin, setting));
        settled.given[pin] = setting;
      } else {
        settled.given[pin] = settle_parameter(*pin, setting, node.salt, *this);
      }
    });
  }
  if (!sound) {
    throw Abandoned();
  }
  return plan_items(node, settled, inputs);
}

Planner::Wires Planner::plan_items(const GraphNode& node, const SettledNode& settled, const InputWires& inputs) {
  ItemSteps steps(plan_, node.name, node.where);
  std::vector<Link> links;
  const Wire* main = nullptr;
  for (const auto& input : inputs) {
    const Pin* pin = input.first;
    if (pin->is_main()) {
      main = &input.second;
      links.insert(links.begin(), {.pin = pin, .main = true});
    } else if (!attempt(node, settled.given.at(pin).where, [&] { links.push_back({pin, steps.join(input.second)}); })) {
      throw Abandoned();
    }
  }
  Wires outputs;
  for (const Pin* pin : node.type->pins_in_role(Pin::Role::output)) {
    outputs.push_back({kind_given(*pin, main)});
  }
  if (main != nullptr && main->items.size() > 1 && links[0].pin->options.items == Items::together) {
    links[0].from = steps.join_marked(*main);
    const std::size_t step = add_step(node, settled, links).step;
    for (std::size_t output = 0; output < outputs.size(); ++output) {
      outputs[output].items = steps.split({step, output}, *main);
    }
    return outputs;
  }
  for (Item item : main != nullptr ? main->items : std::vector<Item>{{node.name}}) {
    if (main != nullptr) {
      links[0].from = item.slot;
    }
    item.slot = add_step(node, settled, links);
    for (Wire& output : outputs) {
      output.items.push_back(item);
      ++item.slot.output;
    }
  }
  return outputs;
}

Slot Planner::add_step(const GraphNode& node, const SettledNode& settled, std::vector<Link> links) {
  Step step{node.name, node.where, node.type, std::move(links), node.type->pins_in_role(Pin::Role::output)};
  const Link* main = step.main_input();
  for (const Pin* pin : step.output_pins) {
    const bool inherits = main != nullptr && pin->carries(plan_.layout(main->from).kind);
    step.outputs.push_back(inherits ? plan_.layout(main->from)
                                    : Layout{.kind = kind_given(*pin, nullptr), .spacing = world_.spacing});
    if (!inherits && step.outputs.back().kind == DataKind::points) {
      step.outputs.back().origins = {settled.salt};
    }
  }
  Setup setup(step, settled, *this);
  step.evaluate = node.type->prepare(setup);
  return plan_.add(std::move(step));
}

}  // namespace croft
