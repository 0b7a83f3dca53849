#include "croft/graph/node.hpp"

namespace croft::nodes::filter {

constexpr Input<Points> kPoints{"points", "The points.", {.items = Items::each}};
constexpr Param<Expression> kWhere{"where", "A point passes where this is not 0."};
constexpr Output<Points> kPassed{"passed", "Those that pass."};
constexpr Output<Points> kRest{"rest", "The others."};

Evaluate prepare(Setup& setup) {
  return [where = setup.numeric_formula(kWhere)](Run& run) {
    const Points& points = run[kPoints];
    const Numbers tests = run.compute(where, points).parts[0].expanded(points.size);
    run.split(points, kPassed, kRest, [test = tests.values()](std::size_t row) { return test[row] != 0; });
  };
}

extern const NodeType kType{
    .name = "filter",
    .family = "Point selection",
    .summary = "Keeps the points for which an expression is true.",
    .pins = {kPoints, kWhere, kPassed, kRest},
    .example = R"(points = "@crowd"
where = "@patches > 0.4 and z < 15")",
    .prepare = prepare,
};

}  // namespace croft::nodes::filter
