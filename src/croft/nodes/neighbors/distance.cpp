#include "croft/graph/node.hpp"
#include "croft/nodes/nearest_search.hpp"

namespace croft::nodes::distance {
namespace {

constexpr Input<Points> kPoints{"points", "The points.", {.items = Items::each}};
constexpr NearestSearch::Targets kTo{"to", "Positions of points, centre lines of curves, or faces of meshes."};
constexpr Param<Metres> kMaxDistance{
    "max_distance", "What a point gets if nothing is nearer.", {.min = 0, .max = 1e5, .unit = "m"}};
constexpr Param<std::string> kAttribute{"attribute", "The name for the result.", {.otherwise = "`distance`"}};
constexpr Output<Points> kResult{"points", "The points, with that attribute."};

Evaluate prepare(Setup& setup) {
  const std::string name = setup.value_or(kAttribute, std::string("distance"));
  setup.add_attribute(kAttribute, kResult, name, ValueType::number);
  return [name, search = NearestSearch(setup, kTo, setup[kMaxDistance] + 0.0)](Run& run) {
    Points points = run[kPoints];
    points.attributes.set(name, {ValueType::number, {search.distances(run, points)}});
    run.set(kResult, std::move(points));
  };
}

}  // namespace

extern const NodeType kType{
    .name = "distance",
    .family = "Neighbours",
    .summary = "Measures from each point to the nearest point, curve or mesh.",
    .reach = "`max_distance`",
    .pins = {kPoints, kTo, kMaxDistance, kNearestInPlan, kSkipSelf, kAttribute, kResult},
    .example = R"(points = "@crowd"
to = "@houses"
max_distance = 12)",
    .prepare = prepare,
};

}  // namespace croft::nodes::distance
