#include "croft/output/node_reference.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <nlohmann/json.hpp>

#include "croft/output/json_text.hpp"
#include "croft/output/setting_json.hpp"

namespace croft {
namespace {

using OrderedJson = nlohmann::ordered_json;

constexpr auto kFamilies = std::to_array<std::string_view>(
    {"Rasters",         "Masks",      "Terrain analysis", "Terrain shaping", "Point sources", "Point attributes",
     "Point selection", "Neighbours", "Volumes",          "Curves",          "Along curves",  "Meshes",
     "Greybox",         "Assemblies", "Layout",           "Files",           "Tables",        "Values and flow",
     "Outputs",         "Presets",    "Subgraphs",        "Scripts"});

// In the order of ParamKind.
constexpr auto kParamKindNames = std::to_array<std::string_view>(
    {"number", "integer", "boolean", "range", "vec2", "vec3", "region", "text", "file", "choice", "expression",
     "expressions", "weights", "texts", "places", "ramp", "data"});

constexpr std::string_view kPreface = R"(# Nodes

<!-- Written by `./dev docs` from the declarations in src/croft/nodes. -->

Every node also takes `seed`, `bypass` and `loop`, and any number may be a `"$parameter"`, a wired `"@value"` or an expression of those: see
[the world file](world-file.md). A node's *reach* is how far around a place it reads its inputs: see
[concepts](concepts.md). `croft nodes TYPE` prints the same as this page.

| Family | Nodes |
|---|---|
)";

std::string what_it_takes(const Pin& pin) {
  if (pin.role != Pin::Role::parameter) {
    return fmt::format("{}: {}", pin.role == Pin::Role::input ? "input" : "output", wire_form(pin));
  }
  std::string form = pin.param_kind == ParamKind::region ? "[west, south, east, north]" : parameter_form(pin);
  const PinOptions& options = pin.options;
  const bool limited =
      holds_numbers(pin.param_kind) && pin.param_kind != ParamKind::boolean && options.max < kWorldLimit;
  if (limited || !options.unit.empty()) {
    form += limited ? fmt::format("; {} to {}{}", options.min, options.max, options.unit.empty() ? "" : " ") : "; in ";
    form += options.unit;
  }
  return form;
}

std::string default_of(const Pin& pin) {
  const std::optional<Setting> initial = initial_setting(pin);
  return initial ? initial->written() : pin.is_required() ? "required" : std::string(pin.options.otherwise);
}

OrderedJson json_of(const Pin& pin) {
  OrderedJson json{{"name", pin.name}, {"doc", pin.doc}};
  for (std::size_t kind = 0; kind < std::variant_size_v<Data>; ++kind) {
    if (pin.carries(static_cast<DataKind>(kind))) {
      json["carries"].push_back(kind_name(static_cast<DataKind>(kind)));
    }
  }
  if (pin.role != Pin::Role::output) {
    json["required"] = pin.is_required();
  }
  if (pin.role == Pin::Role::parameter) {
    json["kind"] = kParamKindNames[static_cast<std::size_t>(pin.param_kind)];
  }
  const PinOptions& options = pin.options;
  if (const std::optional<Setting> initial = options.declared != nullptr ? *options.declared : initial_setting(pin)) {
    json["default"] = setting_json(*initial);
  }
  if (!options.otherwise.empty() && options.declared == nullptr) {
    json["otherwise"] = options.otherwise;
  }
  const bool is_numeric =
      pin.role == Pin::Role::parameter && holds_numbers(pin.param_kind) && pin.param_kind != ParamKind::boolean;
  for (const auto& [key, limit] : {std::pair("min", options.min), std::pair("max", options.max)}) {
    if ((is_numeric || options.declared != nullptr) && std::abs(limit) < std::numeric_limits<double>::max()) {
      json[key] = limit;
    }
  }
  if (is_numeric) {
    json["unit"] = options.unit;
  }
  if (options.names_prefab) {
    json["namesPrefab"] = true;
  }
  if (!options.attribute_of.empty()) {
    json["attributeOf"] = options.attribute_of;
  }
  for (const std::string_view choice : pin.choices) {
    json["choices"].push_back(choice);
  }
  return json;
}

std::string markdown_of(const NodeType& type) {
  std::string text = fmt::format("\n### {}\n\n{}\n\nReach: {}.\n\n", type.name, type.summary, type.reach);
  const auto rows = pin_rows(type);
  text += fmt::format("| {} |\n|---|---|---|---|\n", fmt::join(rows[0], " | "));
  for (const auto& row : std::span(rows).subspan(1)) {
    text += fmt::format("| `{}` | {} | {} | {} |\n", row[0], row[1], row[2], row[3]);
  }
  return text + fmt::format("\n```toml\ntype = \"{}\"\n{}\n```\n", type.name, type.example);
}

}  // namespace

std::vector<const NodeType*> in_reference_order(NodeTypes types) {
  std::vector<const NodeType*> sorted(types.begin(), types.end());
  std::ranges::sort(sorted, {}, [](const NodeType* type) {
    return std::tuple(std::ranges::find(kFamilies, type->family), type->family, type->name);
  });
  return sorted;
}

std::vector<std::vector<std::string>> pin_rows(const NodeType& type) {
  std::vector<std::vector<std::string>> rows{{"Name", "Form", "Default", "Meaning"}};
  for (const Pin& pin : type.pins) {
    rows.push_back({std::string(pin.name), what_it_takes(pin), default_of(pin), std::string(pin.doc)});
  }
  return rows;
}

std::string reference_markdown(NodeTypes types) {
  std::string contents;
  std::string pages;
  std::string_view family;
  for (const NodeType* type : in_reference_order(types)) {
    if (type->family != family) {
      contents += fmt::format("{}| {} | ", family.empty() ? "" : " |\n", type->family);
      pages += fmt::format("\n## {}\n", type->family);
    }
    contents += fmt::format("{0}[{1}](#{1})", type->family == family ? ", " : "", type->name);
    pages += markdown_of(*type);
    family = type->family;
  }
  return fmt::format("{}{} |\n{}", kPreface, contents, pages);
}

OrderedJson type_json(const NodeType& type) {
  OrderedJson json{{"name", type.name},       {"version", type.version}, {"family", type.family},
                   {"summary", type.summary}, {"reach", type.reach},     {"example", type.example}};
  for (const auto& [key, role] : {std::pair("inputs", Pin::Role::input), std::pair("parameters", Pin::Role::parameter),
                                  std::pair("outputs", Pin::Role::output)}) {
    json[key] = OrderedJson::array();
    for (const Pin* pin : type.pins_in_role(role)) {
      json[key].push_back(json_of(*pin));
    }
  }
  return json;
}

std::string reference_json(NodeTypes types) {
  OrderedJson list = OrderedJson::array();
  for (const NodeType* type : in_reference_order(types)) {
    list.push_back(type_json(*type));
  }
  return json_text(OrderedJson{{"nodes", list}}, 2) + "\n";
}

}  // namespace croft
