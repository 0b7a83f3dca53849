#include <algorithm>

#include "croft/data/other_rows.hpp"
#include "croft/graph/node.hpp"
#include "croft/nodes/nearest_search.hpp"

namespace croft::nodes::nearest {
namespace {

constexpr Input<Points> kPoints{"points", "The points.", {.items = Items::each}};
constexpr NearestSearch::Targets kTo{"to", "Positions of points, centre lines of curves, or faces of meshes."};
constexpr Param<Metres> kMaxDistance{"max_distance", "How far to look.", {.min = 0, .max = 1e5, .unit = "m"}};
constexpr Param<NamedExpressions> kValues{
    "values",
    "Attributes to write. The expressions read what was found: its `position`, its `rotation` and its attributes.",
    {.otherwise = "none"}};
constexpr Param<bool> kSnap{"snap", "Moves each point to what it found.", {.initial = 0}};
constexpr Output<Points> kFound{"found", "The points that found something, with those values."};
constexpr Output<Points> kRest{"rest", "The others, as they came."};

struct Taken {
  std::string name;
  Formula formula;
};

Evaluate prepare(Setup& setup) {
  const NearestSearch search(setup, kTo, setup[kMaxDistance]);
  std::vector<Taken> taken;
  const Setting values = setup.given(kValues) ? setup.setting(kValues) : Setting();
  for (const Setting& value : values.items) {
    taken.push_back({value.key, setup.formula(value, search.layout())});
    setup.add_attribute(kValues, kFound, value.key, taken.back().formula.type);
  }
  if (setup[kSnap]) {
    setup[kFound].spill.move_by(Region{}.grown(setup[kMaxDistance]));
  }
  setup.divides();
  return [search, taken, snap = setup[kSnap]](Run& run) {
    const auto [rows, places] = search.find(run, run[kPoints]);
    Points points = run[kPoints].subset(rows);
    for (const auto& [name, formula] : taken) {
      points.attributes.set(name, run.compute(formula, places));
    }
    if (snap) {
      std::copy_n(&places[Field::x], 3, &points[Field::x]);
    }
    run.set(kFound, std::move(points));
    if (run.wants(kRest)) {
      run.set(kRest, run[kPoints].subset(other_rows(rows, run[kPoints].size)));
    }
  };
}

}  // namespace

extern const NodeType kType{
    .name = "nearest",
    .family = "Neighbours",
    .summary = "Takes values from the nearest point, or from the nearest place on a curve or a mesh.",
    .reach = "`max_distance`",
    .pins = {kPoints, kTo, kMaxDistance, kNearestInPlan, kSkipSelf, kValues, kSnap, kFound, kRest},
    .example = R"(points = "@sown"
to = "@crowd"
max_distance = 3
values = { species = "kind", parent_tree = "position", soil = "@patches" })",
    .prepare = prepare,
};

}  // namespace croft::nodes::nearest
