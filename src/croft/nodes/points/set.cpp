#include <algorithm>
#include <numbers>

#include "croft/graph/formula_limits.hpp"
#include "croft/graph/spill_guard.hpp"
#include "croft/nodes/assignments.hpp"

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
  const Texts removed = setup.value_or(kRemove, {});
  for (const std::string& name : removed) {
    setup.attribute_type(kRemove, kPoints, name);
    setup[kResult].attributes.erase(name);
  }
  if (!setup.given(kValues) && !setup.given(kRemove)) {
    setup.fail(kValues, R"("values" is missing; add it, as { name = "expression", ... })");
  }
  const Setting values = setup.given(kValues) ? setup.setting(kValues) : Setting();
  const std::vector<Assignment> assignments = assignments_for(setup, values, setup[kPoints], setup[kResult]);
  const SpillGuard guard = declare_spill(setup, assignments);
  return [=, place = setup.place(kValues)](Run& run) {
    const Points before = rows_of(run[kPoints]);
    Points points = before;
    std::ranges::for_each(removed, [&](const std::string& name) { points.attributes.erase(name); });
    assign(assignments, before, points, run, place);
    guard.check(before, points);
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
