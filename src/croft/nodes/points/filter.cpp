#include "croft/graph/node.hpp"

namespace croft::nodes::filter {
namespace {

constexpr Input<Points, Table, Curves, Meshes> kPoints{
    "points", "The points; or rows, curves or meshes, which have only their attributes.", {.items = Items::each}};
constexpr Param<Expression> kWhere{"where", "A point passes where this is not 0."};
constexpr Output<Points, Table, Curves, Meshes> kPassed{"passed", "Those that pass."};
constexpr Output<Points, Table, Curves, Meshes> kRest{"rest", "The others."};

Evaluate prepare(Setup& setup) {
  setup.divides();
  return [where = setup.numeric_formula(kWhere)](Run& run) {
    const Points rows = rows_of(run[kPoints]);
    const Numbers tests = run.compute(where, rows).parts[0].expanded(rows.size);
    run.split(run[kPoints], rows.size, kPassed, kRest,
              [test = tests.values()](std::size_t row) { return test[row] != 0; });
  };
}

}  // namespace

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
