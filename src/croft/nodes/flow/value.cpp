#include "croft/graph/node.hpp"

namespace croft::nodes::value {
namespace {

constexpr Param<Expression> kValue{"value", "A number, or an expression of parameters and other values."};
constexpr Output<Table> kResult{"value", "A table of one row, with the column `value`."};

Evaluate prepare(Setup& setup) {
  const Formula formula = setup.formula(setup.setting(kValue));
  setup[kResult].attributes = {{"value", formula.type}};
  return [=](Run& run) {
    Table table{.size = 1};
    table.attributes.set("value", run.compute(formula, table));
    run.set(kResult, table);
  };
}

}  // namespace

extern const NodeType kType{
    .name = "value",
    .family = "Values and flow",
    .summary = "One value, to wire into any parameter or expression as `@name`.",
    .pins = {kValue, kResult},
    .example = R"(value = "2 * $gap")",
    .prepare = prepare,
};

}  // namespace croft::nodes::value
