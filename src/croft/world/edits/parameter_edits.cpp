#include "croft/world/edits/parameter_edits.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "croft/core/spelling.hpp"
#include "croft/graph/references.hpp"
#include "croft/world/edits/file_paths.hpp"
#include "croft/world/edits/mentions.hpp"
#include "croft/world/edits/names.hpp"
#include "croft/world/edits/node_edits.hpp"

namespace croft {
namespace {

// A subgraph's parameters are keys of its uses, as its inputs are.
bool is_parameter_name_taken(const WrittenGraph& graph, const std::string& name) {
  const WrittenNode* input = graph.find(name);
  return graph.find_parameter(name) != nullptr ||
         (!graph.name.empty() &&
          (is_reserved_key(name) || (input != nullptr && input->role == WrittenNode::Role::input)));
}

void declare_parameter(Draft& draft, const WrittenGraph& graph, const std::filesystem::path& file,
                       const std::string& name, const Setting& table) {
  check_new_name(name);
  if (parameter_text(name, false) != "$" + name) {
    throw Error(fmt::format(R"({} cannot be read as "$name"; use letters, digits and "_")", in_quotes(name)));
  }
  if (is_parameter_name_taken(graph, name)) {
    throw Error(fmt::format("the name {} is taken; choose another", in_quotes(name)));
  }
  draft.text(file).start_table("params", "nodes");
  draft.change(file, {{"params", name}, table});
}

const WrittenNode& declared_parameter(const WrittenGraph& graph, const std::string& name) {
  const WrittenNode* found = graph.find_parameter(name);
  return found != nullptr
             ? *found
             : throw Error(fmt::format("there is no parameter {}; give it a default first", in_quotes(name)));
}

// A parameter's texts stand for themselves, where a setting's may be expressions or be escaped.
std::optional<Setting> as_constant(const Pin& pin, Setting value, bool in_map) {
  for (Setting& item : value.items) {
    const std::optional<Setting> part = as_constant(pin, item, holds_named_values(pin, value));
    if (!part) {
      return std::nullopt;
    }
    item = keyed(item.key, *part);
  }
  const TextMeaning meaning = !value.is_text()               ? TextMeaning::plain
                              : pin.role == Pin::Role::input ? TextMeaning::expression
                                                             : meaning_of(pin, value.text, in_map);
  if (meaning == TextMeaning::expression) {
    try {
      const Setting number = value_from_toml(value.text);
      return number.is_number() || number.kind == Setting::Kind::boolean ? std::optional(number) : std::nullopt;
    } catch (const Error&) {
      return std::nullopt;
    }
  }
  value.text.erase(0, meaning == TextMeaning::escaped ? 1 : 0);
  return meaning != TextMeaning::parameter ? std::optional(value) : std::nullopt;
}

Setting value_to_expose(const WrittenNode& node, const TomlPath& key, const Pin& pin) {
  const Setting* given = setting_at(node.body, key);
  if (given == nullptr) {
    const std::optional<Setting> usual = pin.options.declared != nullptr ? *pin.options.declared : initial_setting(pin);
    return usual ? *usual : throw Error(fmt::format("{} has no value yet; give it one first", in_quotes(key.back())));
  }
  const bool is_inner = key.size() > node.owner_of(key).second;
  const std::optional<Setting> value = as_constant(pin, *given, is_inner);
  if (!value || (pin.param_kind == ParamKind::expressions && !is_inner)) {
    throw Error(
        fmt::format("{} is a wire or an expression; only a plain value can become a parameter, so write "
                    "$name into it",
                    in_quotes(key.back())));
  }
  return *value;
}

std::string term_for(const Setting& value) {
  std::vector<std::string> parts(value.items.size());
  std::ranges::transform(value.items, parts.begin(), term_for);
  if (value.is_text()) {
    std::string quoted = "'";
    std::ranges::for_each(value.text, [&](char letter) { quoted.append(letter == '\'' ? 2 : 1, letter); });
    return quoted + "'";
  }
  return !parts.empty()     ? fmt::format("[{}]", fmt::join(parts, ", "))
         : value.number < 0 ? fmt::format("({})", toml_value(value))
                            : toml_value(value);
}

Setting escaped(Setting value) {
  std::ranges::transform(value.items, value.items.begin(), escaped);
  if (value.text.starts_with('$') || value.text.starts_with('@')) {
    value.text.insert(0, 1, value.text[0]);
  }
  return value;
}

bool is_worked_out(const Mention& mention) {
  return mention.in_expression || (mention.pin != nullptr && (mention.pin->role == Pin::Role::input ||
                                                              mention.pin->param_kind == ParamKind::expression ||
                                                              mention.pin->param_kind == ParamKind::expressions));
}

void write_value_into(Draft& draft, const WrittenWorld& world, const WrittenNode& node, const WrittenNode& parameter,
                      const Setting& value) {
  const auto reads_it = [&](const Mention& mention) { return !mention.is_wire() && mention.name == parameter.id; };
  const auto is_term = [&](const Mention& mention) {
    return reads_it(mention) && is_worked_out(mention) && !(mention.is_alone && value.is_number());
  };
  for (const Mention& mention : node.mentions) {
    if (reads_it(mention) && !is_term(mention)) {
      Setting written = mention.key.back() == "seed" ? value : escaped(value);
      if (value.is_text() && is_path_setting(world, node, mention.key)) {
        written.text = rebased_path(written.text, parameter.file().parent_path(), node.file().parent_path());
      }
      node.set(draft, mention.key, written);
    }
  }
  const auto term = [&](const Mention& one) { return is_term(one) ? std::optional(term_for(value)) : std::nullopt; };
  for (const auto& [key, text] : reworded(node, term)) {
    const Pin* pin = node.pin_at(key);
    const bool is_input = pin != nullptr && pin->role == Pin::Role::input;
    const bool in_map = key.size() > node.owner_of(key).second &&
                        setting_at(node.body, {key.begin(), key.end() - 1})->kind == Setting::Kind::map;
    if (pin != nullptr && !is_input && meaning_of(*pin, text, in_map) != TextMeaning::expression) {
      throw Error(fmt::format("{} of {} would no longer be an expression; give it a value first", in_quotes(pin->name),
                              in_quotes(node.id)));
    }
    const bool lacks_mark = is_input && !is_raster_expression(*pin, Setting::of_text(text));
    node.set(draft, key, Setting::of_text(lacks_mark ? "(" + text + ")" : text));
  }
}

}  // namespace

FileView set_parameter(const WrittenWorld& world, const WrittenGraph& graph, const std::string& name,
                       const std::string& key, const std::optional<Setting>& value) {
  if (key != "default" && key != "min" && key != "max" && key != "doc") {
    throw Error(
        fmt::format("a parameter has no {}; {}", in_quotes(key), suggest(key, {"default", "min", "max", "doc"})));
  }
  if (key == "default" && !value) {
    throw Error("a parameter needs its default; give it one, or delete it");
  }
  Draft draft(world.files());
  if (key == "default" && graph.find_parameter(name) == nullptr) {
    declare_parameter(draft, graph, graph.file, name, {.items = {keyed(key, *value)}});
  } else {
    declared_parameter(graph, name).set(draft, {key}, value);
  }
  return draft.finished();
}

Made expose_setting(const WrittenWorld& world, const WrittenGraph& graph, const WrittenNode& node, const TomlPath& key,
                    std::string name) {
  constexpr Param<std::string> kSeedToExpose{"seed", "Varies what is random.", {.initial = 0}};
  const bool is_seed = key == TomlPath{"seed"} && node.role == WrittenNode::Role::node;
  const Pin* pin = is_seed ? &kSeedToExpose : node.pin_at(key);
  if (pin == nullptr) {
    throw Error(fmt::format("{} cannot read a parameter; choose another setting", in_quotes(key.back())));
  }
  const bool has_own_seed = !is_seed || node.body.find("seed") != nullptr;
  Setting table{
      .items = {keyed("default", has_own_seed ? value_to_expose(node, key, *pin) : Setting::of_text(node.id))}};
  for (const auto& [limit, number] : {std::pair("min", pin->options.min), std::pair("max", pin->options.max)}) {
    if (std::abs(number) < PinOptions().max) {
      table.items.push_back(keyed(limit, Setting::of_number(number)));
    }
  }
  if (!pin->doc.empty()) {
    table.items.push_back(keyed("doc", Setting::of_text(std::string(pin->doc))));
  }
  if (name.empty()) {
    const auto is_taken = [&](const std::string& other) { return is_parameter_name_taken(graph, other); };
    name = free_name(simple_name(node.id + "_" + key.back()), is_taken);
  }
  // In the node's own file, from which a path leads to the same place.
  Draft draft(world.files());
  declare_parameter(draft, graph, node.file(), name, table);
  node.set(draft, key, Setting::of_text("$" + name));
  return {draft.finished(), {name}};
}

FileView delete_parameter(const WrittenWorld& world, const WrittenGraph& graph, const std::string& name) {
  const WrittenNode& parameter = declared_parameter(graph, name);
  Draft draft(world.files());
  if (const Setting* value = parameter.body.find("default")) {
    for_each_use(world, graph, [&](const WrittenNode& use, const TomlPath& settings) {
      const Setting* given = setting_at(use.body, joined(settings, {name}));
      if (given != nullptr && !same_value(*given, *value)) {
        throw Error(given->where, fmt::format("{} gives {} a value of its own; take that away first", in_quotes(use.id),
                                              in_quotes(name)));
      }
      use.set(draft, joined(settings, {name}), std::nullopt);
    });
    for (const WrittenNode& node : graph.nodes) {
      write_value_into(draft, world, node, parameter, *value);
    }
  }
  draft.change(parameter.file(), {parameter.path});
  return draft.finished();
}

}  // namespace croft
