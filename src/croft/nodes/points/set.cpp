#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "croft/core/spelling.hpp"
#include "croft/graph/built_ins.hpp"
#include "croft/graph/formula_limits.hpp"
#include "croft/graph/node.hpp"
#include "croft/graph/spill_guard.hpp"

namespace croft::nodes::set {
namespace {

constexpr Input<Points, Table, Curves, Meshes> kPoints{
    "points", "The points; or rows, curves or meshes, which have only their attributes.", {.items = Items::each}};
constexpr Param<NamedExpressions> kValues{
    "values",
    "Attributes or built-in columns to write. Every expression reads the points as they came in.",
    {.otherwise = "none"}};
constexpr Param<Texts> kRemove{
    "remove", "Attributes to drop, once the expressions have read them.", {.otherwise = "none"}};
constexpr Output<Points, Table, Curves, Meshes> kResult{"points", "The points, with those values."};

struct Assignment {
  std::string name;
  const BuiltIn* built_in = nullptr;
  Formula formula;
};

Assignment assignment_for(Setup& setup, const Setting& value) {
  Assignment assignment{value.key, setup[kPoints].kind == DataKind::points ? find_built_in(value.key) : nullptr,
                        setup.formula(value)};
  const ValueType given = assignment.formula.type;
  if (const BuiltIn* built_in = assignment.built_in) {
    const bool spreads = built_in->first != Field::x && built_in->type == ValueType::vector;
    if (is_numeric(given) ? built_in->type != ValueType::number && !spreads : given != built_in->type) {
      throw Error(value.where, fmt::format("{} is built in as a {}, and is given a {}; convert it, or use another name",
                                           in_quotes(value.key), type_name(built_in->type), type_name(given)));
    }
  } else if (value.key.empty() || is_reserved(value.key)) {
    throw Error(value.where, fmt::format("{} cannot be set; use another name", in_quotes(value.key)));
  } else {
    setup[kResult].attributes[value.key] = given;
  }
  return assignment;
}

Numbers within_unit(const Numbers& numbers) {
  if (numbers.is_constant()) {
    return std::clamp(numbers[0], 0.0, 1.0);
  }
  Buffer<double> clamped(numbers.values().size());
  std::ranges::transform(numbers.values(), clamped.begin(), [](double value) { return std::clamp(value, 0.0, 1.0); });
  return clamped;
}

void assign(const Assignment& assignment, Values values, Points& points) {
  if (assignment.built_in == nullptr) {
    points.attributes.set(assignment.name, std::move(values));
    return;
  }
  const Field first = assignment.built_in->first;
  for (std::size_t part = 0; part < part_count(assignment.built_in->type); ++part) {
    const Numbers& column = values.parts[part % part_count(values.type)];
    points[first + part] = first == Field::density || first == Field::steepness ? within_unit(column) : column;
  }
}

// No spill bounds a height, and exports hold it as a float.
void check_heights(const Points& points, const Location& place) {
  for (std::size_t row = 0; row < points.size; ++row) {
    if (const double z = points[Field::z][row]; std::abs(z) > kWorldLimit) {
      throw Error(place, fmt::format("it puts a point at z = {:.3g}, more than {} km from 0; guard it with clamp()", z,
                                     kWorldLimit / 1000));
    }
  }
}

// How large those fields may be made. Nothing if none of them is written.
std::optional<double> largest_written(std::span<const Assignment> assignments, Field first, Field last,
                                      const Spill& spill) {
  std::optional<double> largest;
  for (const auto& [name, built_in, formula] : assignments) {
    if (built_in != nullptr && first <= built_in->first && built_in->first <= last) {
      largest = std::max(largest.value_or(0), largest_result(formula, spill));
    }
  }
  return largest;
}

// Most scales and bounds have a limit that their expression shows. The rest are held to `max_spill`.
SpillGuard declare_spill(Setup& setup, std::span<const Assignment> assignments) {
  const Spill before = setup[kPoints].spill;
  const std::optional<double> scale = largest_written(assignments, Field::sx, Field::sz, before);
  const std::optional<double> corner = largest_written(assignments, Field::min_x, Field::max_z, before);
  const double usable = setup.value_or(kMaxSpill, kMaxSpill.options.max);
  const SpillGuard::Writes unknown{.moves = largest_written(assignments, Field::x, Field::y, before).has_value(),
                                   .scales = scale.value_or(0) > usable,
                                   .bounds = corner.value_or(0) > usable};
  Spill& spill = setup[kResult].spill;
  spill.scale = std::max(before.scale, scale.value_or(0));
  spill.radius = std::max(before.radius, corner.value_or(0) * std::numbers::sqrt3);
  return {setup, setup[kResult], unknown};
}

Evaluate prepare(Setup& setup) {
  std::vector<Assignment> assignments;
  const Texts removed = setup.value_or(kRemove, {});
  for (const std::string& name : removed) {
    setup.attribute_type(kRemove, kPoints, name);
    setup[kResult].attributes.erase(name);
  }
  if (!setup.given(kValues) && !setup.given(kRemove)) {
    setup.fail(kValues, R"("values" is missing; add it, as { name = "expression", ... })");
  }
  const Setting values = setup.given(kValues) ? setup.setting(kValues) : Setting();
  assignments.reserve(values.items.size());
  for (const Setting& value : values.items) {
    assignments.push_back(assignment_for(setup, value));
  }
  // Whole vectors first, so that `z` beside `position` wins however the two are written.
  std::ranges::stable_sort(assignments, std::greater<>(), [](const Assignment& assignment) {
    return assignment.built_in != nullptr ? part_count(assignment.built_in->type) : 0;
  });
  const SpillGuard guard = declare_spill(setup, assignments);
  return [=, lifts = largest_written(assignments, Field::x, Field::z, {}).has_value(),
          place = setup.place(kValues)](Run& run) {
    const Points before = rows_of(run[kPoints]);
    Points points = before;
    std::ranges::for_each(removed, [&](const std::string& name) { points.attributes.erase(name); });
    for (const Assignment& assignment : assignments) {
      assign(assignment, run.compute(assignment.formula, before), points);
    }
    guard.check(before, points);
    if (lifts) {
      check_heights(points, place);
    }
    run.set(kResult, with_rows(run[kPoints], std::move(points)));
  };
}

}  // namespace

extern const NodeType kType{
    .name = "set",
    .family = "Point attributes",
    .summary = "Writes attributes, or built-in columns, from expressions.",
    .pins = {kPoints, kValues, kRemove, kMaxSpill, kResult},
    .example = R"toml(points = "@crowd"
values = { kind = "if(z > 12, 'pine', 'oak')", scale = "random(0.5, 1) + @patches", x = "x + sin(y)" })toml",
    .prepare = prepare,
};

}  // namespace croft::nodes::set
