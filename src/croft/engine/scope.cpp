#include "croft/engine/scope.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "croft/core/spelling.hpp"
#include "croft/engine/call.hpp"
#include "croft/engine/item_steps.hpp"
#include "croft/engine/prefab_plans.hpp"
#include "croft/engine/step_signing.hpp"
#include "croft/graph/settling.hpp"

namespace croft {
namespace {

// One row's value: the column that is named, or else the only one, or else "value".
WireMeaning value_in(const Table& table, const std::string& node, const std::string& member) {
  if (table.size != 1) {
    throw Error(fmt::format("@{} has {} rows; a value must come from a table of one row, so `filter` or `reduce` it",
                            node, table.size));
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

void name_inner_wires(const std::string& path, const NodeType& type, const PlannedNode& planned,
                      std::map<std::string, Wire>& wires) {
  for (std::size_t output = 0; const Pin* pin : type.pins_in_role(Pin::Role::output)) {
    wires.emplace(path, planned.outputs[output]);
    wires.emplace(fmt::format("{}.{}", path, pin->name), planned.outputs[output++]);
  }
}

class Deeper {
 public:
  explicit Deeper(std::size_t& depth) : depth_(depth) { ++depth_; }
  ~Deeper() { --depth_; }
  Deeper(const Deeper&) = delete;
  Deeper& operator=(const Deeper&) = delete;

 private:
  std::size_t& depth_;
};

}  // namespace

Scope::Scope(Planning& planning, const Graph& graph, Use use)
    : planning_(planning), graph_(graph), use_(std::move(use)), nodes_(graph.nodes.size()) {
  use_.parameters.insert(graph.parameters.begin(), graph.parameters.end());
  for (std::size_t index = 0; index < use_.inputs.size(); ++index) {
    nodes_[index] = {true, PlannedNode{{use_.inputs[index]}}};
  }
}

Setting Scope::parameter(const std::string& name) { return find_parameter(use_.parameters, name); }

void Scope::add_asset(Asset asset) {
  std::vector<Asset>& assets = planning_.world.assets;
  if (std::ranges::count(assets, asset.name, &Asset::name) > 0) {
    return;
  }
  if (!planning_.may_add_assets) {
    throw Error(fmt::format("the asset {} comes with only some copies of a prefab; declare it under [assets]",
                            in_quotes(asset.name)));
  }
  assets.push_back(std::move(asset));
}

std::shared_ptr<const Prefab> Scope::prefab(const SettledNode& node, std::map<const Pin*, Setting> fixed) {
  return plan_prefab(*this, node, std::move(fixed));
}

std::vector<Slot> Scope::products() {
  std::vector<Slot> slots;
  std::set<Slot> seen;
  for (const std::size_t root : graph_.roots) {
    try_node(root);
    if (nodes_[root].planned) {
      std::ranges::copy_if(nodes_[root].planned->products, std::back_inserter(slots),
                           [&](Slot slot) { return seen.insert(slot).second; });
    }
  }
  return slots;
}

bool Scope::attempt(const std::string& path, const Location& place, const std::function<void()>& work) {
  try {
    work();
    return true;
  } catch (const Error& error) {
    for (const Diagnostic& found : error.diagnostics()) {
      Diagnostic problem = about_node(path, place, found);
      for (const Location& use : use_.through) {
        problem.message += fmt::format("{}{}:{}{}", &use == use_.through.data() ? " (through " : ", ", use.file,
                                       use.line, &use == &use_.through.back() ? ")" : "");
      }
      planning_.problems.push_back(std::move(problem));
    }
  } catch (const Abandoned&) {
    ensure(!planning_.problems.empty(), "a node is given up only for a problem that has been noted");
  }
  return false;
}

void Scope::try_node(std::size_t index) {
  const GraphNode& node = graph_.nodes[index];
  if (!std::exchange(nodes_[index].tried, true)) {
    const Deeper deeper(planning_.depth);
    attempt(use_.path + node.name, node.where, [&] {
      if (planning_.depth > kLongestChain) {
        throw Error(fmt::format("it starts a chain of more than {} nodes; shorten it", kLongestChain));
      }
      nodes_[index].planned = plan_node(node);
    });
    if (nodes_[index].planned && !use_.path.empty()) {
      name_inner_wires(use_.path + node.name, *node.type, *nodes_[index].planned, planning_.inner_wires);
    }
  }
}

const PlannedNode& Scope::planned(std::size_t index) {
  try_node(index);
  if (!nodes_[index].planned) {
    throw Abandoned();
  }
  return *nodes_[index].planned;
}

std::uint64_t Scope::salt_of(const GraphNode& node) const {
  std::uint64_t own = node.seed ? salt_from(*node.seed, use_.parameters) : hash_text(node.name);
  own = node.layer.empty() ? own : combine(own, hash_text(node.layer_seed));
  return use_.salt ? combine(*use_.salt, own) : own;
}

std::optional<std::size_t> Scope::output_named(std::size_t node, const std::string& member) const {
  const std::vector<const Pin*> pins = graph_.nodes[node].type->pins_in_role(Pin::Role::output);
  const auto found = std::ranges::find(pins, member, &Pin::name);
  return found != pins.end() ? std::optional<std::size_t>(found - pins.begin()) : std::nullopt;
}

Wire Scope::find_wire(const WireName& name) {
  const std::size_t node = graph_.find(name.node);
  const std::vector<Wire>& outputs = planned(node).outputs;
  const std::optional<std::size_t> output = output_named(node, name.member);
  if (!output && !name.member.empty()) {
    std::vector<std::string> known;
    for (const Pin* pin : graph_.nodes[node].type->pins_in_role(Pin::Role::output)) {
      known.emplace_back(pin->name);
    }
    throw Error(fmt::format("{} has no output {}; {}", in_quotes(name.node), in_quotes(name.member),
                            known.empty() ? "declare it under [outputs]" : suggest(name.member, known)));
  }
  return outputs.empty() ? Wire{} : outputs[output.value_or(0)];
}

Surroundings::Target Scope::target(const std::string& node, const std::string& member) {
  const std::size_t index = graph_.find(node);
  planned(index);
  const bool is_output = output_named(index, member).has_value();
  const Wire wire = find_wire({node, is_output ? member : ""});
  if (!wire.items.empty() && wire.kind != DataKind::raster && wire.kind != DataKind::table) {
    throw Error(fmt::format("@{} gives {}; only a raster or a value can be read here", node, kind_name(wire.kind)));
  }
  if (wire.items.size() != 1) {
    throw Error(fmt::format("@{} gives {} items; exactly one can be read here", node, wire.items.size()));
  }
  const Slot slot = wire.items[0].slot;
  if (wire.kind == DataKind::raster) {
    return {slot, {.took_member = is_output}};
  }
  WireMeaning meaning = value_in(std::get<Table>(planning_.read(slot, {})), node, member);
  meaning.took_member |= is_output;
  return {std::nullopt, meaning};
}

Wire Scope::input_wire(const SettledNode& node, const Pin& pin, const Setting& setting) {
  if (is_raster_expression(pin, setting)) {
    Step step{
        .node = node.path, .where = setting.where, .outputs = {{.kind = DataKind::raster, .spacing = world().spacing}}};
    step.signature.add_text("expression").add_text(setting.key).add(setting.hash()).add(node.salt).add(world().seed);
    prepare_signed(step, 0, node, *this, [&](Setup& setup) -> Evaluate {
      const Formula formula = setup.formula(setting);
      if (!is_numeric(formula.type)) {
        throw Error(fmt::format("{} gives a {}; it must give a number", in_quotes(pin.name), type_name(formula.type)));
      }
      return [formula](Run& run) { run.set(0, run.compute(formula, run.window())); };
    });
    return {DataKind::raster, {{node.path, planning_.plan.add(std::move(step))}}};
  }
  const std::vector<WireName> names = listed_wires(pin, setting);
  Wire all{.kind = first_kind(pin), .absent = !names.empty()};
  TakenIds taken;
  for (const WireName& name : names) {
    const Wire wire = find_wire(name);
    all.absent &= wire.absent;
    if (wire.items.empty()) {
      all.kind = all.items.empty() && pin.carries(wire.kind) ? wire.kind : all.kind;
      continue;
    }
    if (!pin.carries(wire.kind) || (!all.items.empty() && wire.kind != all.kind)) {
      throw Error(fmt::format("{} takes {}, but {} gives {}; {}", in_quotes(pin.name),
                              all.items.empty() ? wire_form(pin) : std::string(kind_name(all.kind)),
                              in_quotes(name.node), kind_name(wire.kind),
                              pin.carries(wire.kind) ? "a list of wires is of one kind, so use a node for each kind"
                                                     : "wire it to another node"));
    }
    all.kind = wire.kind;
    const std::size_t source = graph_.find(name.node);
    const bool comes_through =
        source < use_.inputs.size() ? use_.is_see_through : graph_.nodes[source].is_see_through();
    const std::uint64_t salt = comes_through && wire.salt ? *wire.salt
                                                          : combine(salt_of(graph_.nodes[source]),
                                                                    output_named(source, name.member).value_or(0));
    all.salt = names.size() == 1 ? std::optional(salt) : std::nullopt;
    ItemSteps(planning_.plan, node.path, setting.where).append(all, taken, wire, salt);
  }
  return all;
}

PlannedNode Scope::gather_layers(const Call& call) {
  std::ranges::for_each(call.node->lazy_sources, [&](std::size_t run) { try_node(run); });
  PlannedNode all = empty_outputs(call);
  std::vector<TakenIds> taken(all.outputs.size());
  for (const std::size_t run : call.node->lazy_sources) {
    const PlannedNode& one = planned(run);
    std::ranges::copy(one.products, std::back_inserter(all.products));
    for (std::size_t output = 0; output < all.outputs.size(); ++output) {
      Wire wire = one.outputs[output];
      for (Item& item : wire.items) {
        item.name = wire.items.size() == 1 ? graph_.nodes[run].layer : graph_.nodes[run].layer + "/" + item.name;
        item.tags.insert(graph_.nodes[run].layer);
        all.outputs[output].kind = wire.kind;
      }
      ItemSteps(planning_.plan, call.settled.path, call.settled.where)
          .append(all.outputs[output], taken[output], wire, salt_of(graph_.nodes[run]));
    }
  }
  const std::vector<const Pin*> pins = call.node->type->pins_in_role(Pin::Role::output);
  for (std::size_t output = 0; output < all.outputs.size(); ++output) {
    Wire& wire = all.outputs[output];
    if (pins[output] == call.node->reshaped_output && !call.node->lazy_sources.empty()) {
      wire = planned(call.node->lazy_sources.back()).outputs[output];
    } else if (pins[output] == call.node->reshaped_output && !call.node->settings.empty()) {
      wire = input_wire(call.settled, *call.node->reshaped_input, call.node->settings[0].second);
    } else if (wire.items.empty() ? pins[output]->kinds == kKindBits<Raster> : wire.kind == DataKind::raster) {
      ItemSteps steps(planning_.plan, call.settled.path, call.settled.where);
      wire = {DataKind::raster,
              {{call.settled.path, wire.items.empty() ? steps.level(0, world().spacing) : steps.greatest(wire)}}};
    }
  }
  return all;
}

PlannedNode Scope::plan_node(const GraphNode& node) {
  Call call{&node, {use_.path + node.name, node.where, salt_of(node), {}, node.prefab}};
  if (node.is_network && !node.broken) {
    return gather_layers(call);
  }
  const auto settle = [&](const Pin& pin, const Setting& setting) {
    return attempt(call.settled.path, setting.where, [&] {
      if (pin.role != Pin::Role::input) {
        call.settled.given[&pin] = settle_parameter(pin, setting, call.settled.salt, *this, graph_.is_preset);
      } else if (pin.options.lazy) {
        call.settled.given[&pin] = setting;
      } else if (Wire wire = input_wire(call.settled, pin, setting); !wire.absent || pin.is_required()) {
        call.inputs.emplace_back(&pin, std::move(wire));
        call.settled.given[&pin] = setting;
      }
    });
  };
  if (const Setting* bypass = node.find(kBypass); bypass != nullptr && !node.broken) {
    if (!settle(kBypass, *bypass)) {
      throw Abandoned();
    }
    if (parameter_value<bool>(call.settled.given[&kBypass])) {
      return plan_bypass(*this, call);
    }
  }
  // Each setting is tried, so that all of a node's problems are told at once.
  bool sound = !node.broken;
  for (const auto& [pin, setting] : node.settings) {
    sound &= settle(*pin, setting);
  }
  if (!sound) {
    throw Abandoned();
  }
  return node.find(kLoop) != nullptr ? plan_loop(*this, call) : plan_call(*this, call);
}

}  // namespace croft
