#include "croft/script/script.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "croft/core/paths.hpp"
#include "croft/script/forms.hpp"
#include "croft/script/session.hpp"

namespace croft::script {
namespace {

std::string reach_in_words(const Declaration& declared) {
  std::vector<std::string> parts;
  for (const DeclaredInput& input : declared.inputs) {
    if (input.whole) {
      parts.push_back(fmt::format("all of `{}`", input.name));
    } else if (input.reach) {
      const Setting& given = input.reach->given;
      parts.push_back(fmt::format("{} in `{}`",
                                  given.is_text()     ? fmt::format("`{}`", given.text)
                                  : given.is_number() ? given.written() + " m"
                                                      : "what its script works out",
                                  input.name));
    }
  }
  return parts.empty() ? "none" : fmt::to_string(fmt::join(parts, ", "));
}

std::string example_of(const Script& script) {
  std::vector<std::string> lines;
  for (const Pin& input : script.inputs) {
    lines.insert(lines.end(), input.is_required() ? 1 : 0, fmt::format(R"({0} = "@{0}")", input.name));
  }
  return fmt::to_string(fmt::join(lines, "\n"));
}

Pin input_pin(const DeclaredInput& input, bool is_main) {
  // Points of all items are each other's neighbours.
  const Items items = !is_main ? Items::joined : input.reach ? Items::together : Items::each;
  return {Pin::Role::input,
          input.name,
          input.doc,
          {.otherwise = input.optional ? "nothing" : "", .items = items, .listed = input.many},
          1U << static_cast<unsigned>(input.kind)};
}

}  // namespace

Pin Script::parameter_pin(const DeclaredParameter& parameter) {
  Pin pin{Pin::Role::parameter,
          parameter.name,
          parameter.doc,
          {.min = parameter.limits.low,
           .max = parameter.limits.high,
           .unit = parameter.unit,
           .otherwise = parameter.optional ? "nothing" : "",
           .uniform = parameter.kind == ParamKind::vec3,
           .attribute_of = parameter.attribute_of},
          0,
          parameter.kind,
          choices_.emplace_back(parameter.choices.begin(), parameter.choices.end())};
  if (parameter.limits.low > parameter.limits.high) {
    throw Error(parameter.where, R"("min" is above "max"; swap them)");
  }
  if (!parameter.initial) {
    return pin;
  }
  const Setting& initial = *parameter.initial;
  check_parameter(pin, initial);
  if (initial.is_text()) {
    pin.options.declared = &initial;
    pin.options.otherwise = kept(initial.written());
    return pin;
  }
  pin.options.otherwise = "";
  pin.options.initial = initial.number;
  for (std::size_t part = 0; part < initial.items.size(); ++part) {
    pin.options.initial.numbers.at(part) = initial.items[part].number;
    pin.options.initial.count = part + 1;
  }
  return pin;
}

Script::Script(const std::string& file, std::string_view bytes)
    : source(read_source(file, bytes)), declared(Session(source).declared()) {
  type = {.name = kept(utf8(utf8_path(file).stem())),
          .family = "Scripts",
          .summary = declared.summary,
          .reach = kept(reach_in_words(declared)),
          .prepare = [this](Setup& setup) { return prepare_script(*this, setup); },
          .is_prefab = declared.form == Form::prefab,
          .custom_file = source.file,
          .fingerprint = hash_text(source.text)};
  const bool has_main_input = declared.form == Form::each_point || declared.form == Form::each_pair;
  for (const DeclaredInput& input : declared.inputs) {
    type.pins.emplace_back(inputs.emplace_back(input_pin(input, has_main_input && inputs.empty())));
  }
  for (const DeclaredParameter& parameter : declared.parameters) {
    type.pins.emplace_back(parameters.emplace_back(parameter_pin(parameter)));
  }
  const auto has_no_end = [](const DeclaredInput& input) { return is_tiled(input.kind); };
  if (!is_tiled(*declared.form) && std::ranges::any_of(declared.inputs, has_no_end)) {
    type.pins.emplace_back(kScriptArea);
  }
  for (const DeclaredOutput& output : declared.outputs) {
    type.pins.emplace_back(outputs.emplace_back(
        Pin{Pin::Role::output, output.name, output.doc, {}, 1U << static_cast<unsigned>(output.kind)}));
  }
  type.example = kept(example_of(*this));
}

}  // namespace croft::script
