#include "croft/algorithms/points/thinning.hpp"
#include "croft/core/hash_columns.hpp"
#include "croft/graph/node.hpp"

namespace croft::nodes::prune {
namespace {

constexpr Input<Points> kPoints{"points", "The points to thin.", {.items = Items::together}};
constexpr Param<Metres> kMinDistance{
    "min_distance", "The least distance between kept points, in plan.", {.min = 0, .max = 1e5, .unit = "m"}};
constexpr Output<Points> kKept{"kept", "About as many as taking them one by one in random order would keep."};

Evaluate prepare(Setup& setup) {
  const Metres gap = setup[kMinDistance];
  setup.reach(kPoints, thinning_reach(gap));
  setup[kKept].density = std::min(setup[kPoints].density, 1 / (gap * gap));
  return [=, random = setup.random("rank")](Run& run) {
    const Points& points = run[kPoints];
    const Buffer<std::uint64_t> ranks = random_bits(random, points.ids.expanded(points.size).values());
    run.set(kKept, gap > 0 ? points.subset(thin_by_rank(points.expanded(Field::x).values(),
                                                        points.expanded(Field::y).values(), ranks, gap))
                           : points);
  };
}

}  // namespace

extern const NodeType kType{
    .name = "prune",
    .family = "Point selection",
    .summary = "Drops points until no two are too close.",
    .reach = "7 × `min_distance`",
    .pins = {kPoints, kMinDistance, kKept},
    .example = R"(points = "@crowd"
min_distance = 3)",
    .prepare = prepare,
};

}  // namespace croft::nodes::prune
