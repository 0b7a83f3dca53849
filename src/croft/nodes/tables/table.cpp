#include "croft/graph/node.hpp"
#include "croft/graph/setting_attributes.hpp"

namespace croft::nodes::table {
namespace {

constexpr Param<Setting> kRows{"rows",
                               "Each key is a column, which is blank in a row that leaves it out.",
                               {.form = "a list of { name = value, ... }"}};
constexpr Output<Table> kTable{"table", "The rows. If there is only one, `@name.column` drives any parameter."};

Evaluate prepare(Setup& setup) {
  const Setting rows = setup[kRows];
  if (rows.kind != Setting::Kind::list) {
    setup.fail(kRows, R"("rows" must be a list such as [{ kind = "pine", height = 12 }])");
  }
  return setup.give({Table{rows.items.size(), attributes_from(rows.items)}});
}

}  // namespace

extern const NodeType kType{
    .name = "table",
    .family = "Tables",
    .summary = "A table whose rows you write out.",
    .pins = {kRows, kTable},
    .example = R"(rows = [
  { kind = "pine", height = 12, tags = ["evergreen"] },
  { kind = "oak", height = 9.5 },
])",
    .prepare = prepare,
};

}  // namespace croft::nodes::table
