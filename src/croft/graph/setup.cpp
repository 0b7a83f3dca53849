#include "croft/graph/setup.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "croft/core/spelling.hpp"

namespace croft {
namespace {

// A surface's code packs its slot.
constexpr int kOutputsPerStep = 16;

}  // namespace

Setting Setup::setting(const Pin& pin) const {
  if (const auto found = node_.given.find(&pin); found != node_.given.end()) {
    return found->second;
  }
  std::optional<Setting> initial = initial_setting(pin);
  ensure(initial.has_value(), "a node reads a parameter with no initial value only if it is given");
  initial->key = pin.name;
  initial->where = step_.where;
  return *initial;
}

Location Setup::place(const Pin& pin) const { return given(pin) ? node_.given.at(&pin).where : step_.where; }

const Link& Setup::link(const Pin& pin) const {
  ensure(step_.input_index(pin) < step_.inputs.size(), "a node reads an optional input only if it is wired");
  return step_.inputs[step_.input_index(pin)];
}

std::size_t Setup::choice_index(const Pin& pin) const {
  return static_cast<std::size_t>(std::ranges::find(pin.choices, setting(pin).text) - pin.choices.begin());
}

std::string Setup::attribute(const Param<std::string>& pin, const Pin& input, ValueType type) const {
  std::string name = (*this)[pin];
  std::vector<std::string> known;
  for (const auto& [candidate, its_type] : surroundings_.layout(link(input).from).attributes) {
    if (its_type == type || (is_numeric(its_type) && is_numeric(type))) {
      known.push_back(candidate);
    }
  }
  if (std::ranges::count(known, name) == 0) {
    fail(pin, fmt::format("{} has no {} attribute {}; {}", in_quotes(input.name), type_name(type), in_quotes(name),
                          known.empty() ? "write it first, with a `set` node" : suggest(name, known)));
  }
  return name;
}

std::size_t Setup::sampled_input(Slot raster) {
  auto& inputs = step_.inputs;
  const auto found = std::ranges::find(inputs, raster, &Link::from);
  const auto index = static_cast<std::size_t>(found - inputs.begin());
  if (found == inputs.end()) {
    inputs.push_back({.from = raster});
  }
  return index;
}

Formula Setup::formula(const Setting& source) {
  const Link* main = step_.main_input();
  const Layout* subject = is_tiled(step_.kind()) ? step_.outputs.data() : nullptr;
  const Vocabulary vocabulary{
      .subject = main != nullptr ? &surroundings_.layout(main->from) : subject,
      .parameter = [&](const std::string& name) { return surroundings_.parameter(name); },
      .wire =
          [&](const std::string& node, const std::string& member) {
            auto [raster, meaning] = surroundings_.target(node, member);
            if (raster && subject == nullptr) {
              throw Error(fmt::format("@{} is a raster, and there is no place here to sample it at", node));
            }
            meaning.raster_input = raster ? std::optional(sampled_input(*raster)) : std::nullopt;
            return meaning;
          },
      .random = random("expression " + source.key),
  };
  try {
    return compile(source, vocabulary);
  } catch (const Error& error) {
    throw Error(source.where, fmt::format("in {}, {}", in_quotes(source.key), error.what()));
  }
}

Formula Setup::numeric_formula(const Param<Expression>& pin) {
  Formula compiled = formula(setting(pin));
  if (!is_numeric(compiled.type)) {
    fail(pin, fmt::format("{} gives a {}; it must give a number or a comparison", in_quotes(pin.name),
                          type_name(compiled.type)));
  }
  return compiled;
}

double Setup::stand_on(const Input<Raster>& surface, const Output<Points>& output) {
  const Slot slot = link(surface).from;
  ensure(slot.output < kOutputsPerStep, "a raster node has few outputs");
  const auto code = static_cast<int>(1 + slot.step * kOutputsPerStep + slot.output);
  (*this)[output].surfaces = {code};
  return code;
}

std::vector<SurfaceInput> Setup::surfaces(int samples) {
  std::vector<SurfaceInput> found;
  for (const int code : surroundings_.layout(step_.main_input()->from).surfaces) {
    const auto packed = static_cast<std::size_t>(code - 1);
    const std::size_t input = sampled_input({packed / kOutputsPerStep, packed % kOutputsPerStep});
    Link& added = step_.inputs[input];
    added.reach = std::max(added.reach, samples * surroundings_.layout(added.from).spacing);
    found.push_back({static_cast<double>(code), input});
  }
  return found;
}

Random Setup::random(std::string_view purpose) const { return node_random(world(), node_.salt, purpose); }

void Setup::warn(const Pin& pin, std::string_view problem) const {
  surroundings_.warn(about_node(step_.node, place(pin), {{}, std::string(problem)}));
}

Random node_random(const WorldSettings& world, std::uint64_t salt, std::string_view purpose) {
  return {combine(combine(combine(0, world.seed), salt), hash_text(purpose))};
}

Diagnostic about_node(std::string_view node, const Location& place, const Diagnostic& problem) {
  if (problem.where.line > 0) {
    return {problem.where, fmt::format("node {}: {}", in_quotes(node), problem.message)};
  }
  return {place, fmt::format("node {}: {}", in_quotes(node), problem.text())};
}

}  // namespace croft
