#include "croft/graph/setup.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "croft/core/spelling.hpp"
#include "croft/data/model.hpp"
#include "croft/graph/built_ins.hpp"
#include "croft/graph/run.hpp"
#include "croft/graph/stored_points.hpp"

namespace croft {

const Link& Setup::link(const Pin& pin) const {
  ensure(step_.input_index(pin) < step_.inputs.size(), "a node reads an optional input only if it is wired");
  return step_.inputs[step_.input_index(pin)];
}

std::vector<const ListedItem*> Setup::items(const Pin& input) const {
  std::vector<const ListedItem*> found;
  for (const Link& one : step_.inputs) {
    if (one.item && one.item->input == &input) {
      found.push_back(one.item.get());
      surroundings_.note(hash_text(one.item->item_name));
      std::ranges::for_each(one.item->tags, [&](const std::string& tag) { surroundings_.note(~hash_text(tag)); });
    }
  }
  return found;
}

std::string Setup::attribute(const Param<std::string>& pin, const Pin& input, ValueType type) const {
  std::string name = (*this)[pin];
  std::vector<std::string> known;
  for (const auto& [candidate, its_type] : layout(link(input).from).attributes) {
    if (its_type == type || (is_numeric(its_type) && is_numeric(type))) {
      known.push_back(candidate);
    }
  }
  if (std::ranges::count(known, name) == 0) {
    fail(pin, fmt::format("{} has no {} attribute {}; {}", in_quotes(input.name), type_name(type), in_quotes(name),
                          suggest_attribute(name, known)));
  }
  return name;
}

ValueType Setup::attribute_type(const Pin& pin, const Pin& input, const std::string& name) const {
  std::vector<std::string> known;
  for (const auto& [candidate, type] : layout(link(input).from).attributes) {
    if (candidate == name) {
      return type;
    }
    known.push_back(candidate);
  }
  fail(pin, fmt::format("{} has no attribute {}; {}", in_quotes(input.name), in_quotes(name),
                        suggest_attribute(name, known)));
}

void Setup::add_attribute(const Pin& pin, const Pin& output, const std::string& name, ValueType type) {
  check_attribute_name(name, place(pin));
  step_.outputs[step_.output_index(output)].attributes[name] = type;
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

const Layout& Setup::own_subject() const {
  const Link* main = step_.main_input();
  return main != nullptr ? layout(main->from) : step_.outputs[0];
}

Formula Setup::formula(const Setting& source) { return formula(source, own_subject()); }

Formula Setup::formula(const Setting& source, const Layout& subject) {
  const Vocabulary vocabulary{
      .subject = &subject,
      .parameter = [&](const std::string& name) { return surroundings_.parameter(name); },
      .wire =
          [&](const std::string& node, const std::string& member) {
            auto [raster, meaning] = surroundings_.target(node, member);
            if (raster && !is_tiled(subject.kind)) {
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
    if (error.diagnostics()[0].where.line > 0) {
      throw;
    }
    throw Error(source.where, fmt::format("in {}, {}", in_quotes(source.key), error.what()));
  }
}

Formula Setup::numeric_formula(const Param<Expression>& pin) { return numeric_formula(pin, own_subject()); }

Formula Setup::numeric_formula(const Param<Expression>& pin, const Layout& subject) {
  Formula compiled = formula(setting(pin), subject);
  if (!is_numeric(compiled.type)) {
    fail(pin, fmt::format("{} gives a {}; it must give a number or a comparison", in_quotes(pin.name),
                          type_name(compiled.type)));
  }
  return compiled;
}

void Setup::divides() {
  for (std::size_t output = 0; output < step_.outputs.size(); ++output) {
    step_.outputs[output].origins.take_branch(index_, output);
  }
}

Points Setup::all_points(const Pin& input) {
  const Layout& source = layout(link(input).from);
  if (!source.is_bounded()) {
    fail(input, fmt::format("the points of {} go on for ever, and all are needed here; `pick` some, or scatter them "
                            "within an area",
                            in_quotes(input.name)));
  }
  step_.inputs[step_.input_index(input)].reading = Reading::once;
  return now().sorted_points(input, source.places());
}

Evaluate Setup::give(std::vector<Data> results) {
  ensure(results.size() == step_.outputs.size(), "a node gives a result for each output");
  for (Link& input : step_.inputs) {
    input.reading = Reading::once;
  }
  step_.stored = true;
  auto stored = std::make_shared<std::vector<StoredPoints>>();
  for (std::size_t output = 0; output < results.size(); ++output) {
    step_.outputs[output].describe(results[output]);
    if (const auto* points = std::get_if<Points>(&results[output])) {
      stored->emplace_back(*points);
    }
  }
  if (stored->empty()) {
    return [values = std::move(results)](Run& run) {
      for (std::size_t output = 0; output < values.size(); ++output) {
        run.set(output, values[output]);
      }
    };
  }
  ensure(stored->size() == results.size(), "a step's outputs are all tiled, or none is");
  return [stored](Run& run) {
    for (std::size_t output = 0; output < stored->size(); ++output) {
      run.set(output, (*stored)[output].anchored_in(run.region()));
    }
  };
}

std::span<Layout> Setup::gives_by_area() {
  for (Link& input : step_.inputs) {
    input.reading = Reading::once;
  }
  step_.by_part = !is_tiled(step_.kind());
  return step_.outputs;
}

void Setup::add_asset(Asset asset) { surroundings_.add_asset(std::move(asset)); }

double Setup::stand_on(const Pin& surface, const Pin& output) {
  const Slot slot = link(surface).from;
  const auto code = static_cast<double>(layout(slot).identity >> 12 | 1);
  step_.outputs[step_.output_index(output)].surfaces[code] = slot;
  return code;
}

void Setup::lay_on(const Pin& surface, const Pin& output, Points& points) {
  Buffer<double> heights =
      now().sample(surface, points.expanded(Field::anchor_x).values(), points.expanded(Field::anchor_y).values());
  for (std::size_t row = 0; row < points.size; ++row) {
    heights[row] += points[Field::z][row];
  }
  points[Field::z] = heights;
  points[Field::surface] = stand_on(surface, output);
}

std::vector<SurfaceInput> Setup::surfaces(int samples) {
  std::vector<SurfaceInput> found;
  for (const auto& [code, slot] : layout(step_.main_input()->from).surfaces) {
    const std::size_t input = sampled_input(slot);
    Link& added = step_.inputs[input];
    added.reach = std::max(added.reach, samples * layout(added.from).spacing);
    found.push_back({code, input});
  }
  return found;
}

}  // namespace croft
