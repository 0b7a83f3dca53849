#include "nodes/laws.hpp"

#include <gmock/gmock.h>

#include "croft/algorithms/points/thinning.hpp"
#include "croft/core/hash_columns.hpp"
#include "croft/nodes/registry.hpp"
#include "croft/world/presets.hpp"

namespace croft::test {
namespace {

using testing::Contains;
using testing::HasSubstr;
using testing::IsEmpty;

NodeTypes types_and_presets() {
  static NodeLibrary library(standard_nodes(), standard_subgraphs());
  static const std::vector<const NodeType*> types = library.standard_types();
  return types;
}

class Laws : public testing::TestWithParam<std::string_view> {};

TEST_P(Laws, Hold) { EXPECT_THAT(broken_laws(find_node_type(types_and_presets(), GetParam())), IsEmpty()); }

TEST_P(Laws, DeclarationIsComplete) {
  const NodeType& type = find_node_type(types_and_presets(), GetParam());
  EXPECT_TRUE(type.summary.ends_with('.'));
  EXPECT_FALSE(type.family.empty());
  EXPECT_FALSE(type.pins_in_role(Pin::Role::output).empty());
  for (const Pin& pin : type.pins) {
    EXPECT_TRUE(pin.doc.ends_with('.')) << pin.name;
    // Only a parameter may repeat a name, and only that of an input before it.
    const auto twins = std::ranges::count_if(
        type.pins, [&](const Pin& other) { return other.name == pin.name && other.role == pin.role; });
    EXPECT_EQ(twins, 1) << pin.name << " is used twice";
    EXPECT_TRUE(pin.role != Pin::Role::input || type.find_setting(pin.name) == &pin) << pin.name << " is hidden";
    if (const auto initial = initial_setting(pin)) {
      EXPECT_NO_THROW(check_parameter(pin, *initial));
    }
  }
}

std::vector<std::string_view> node_names() {
  std::vector<std::string_view> names;
  for (const NodeType* type : types_and_presets()) {
    names.push_back(type->name);
  }
  return names;
}

INSTANTIATE_TEST_SUITE_P(EveryNode, Laws, testing::ValuesIn(node_names()),
                         [](const auto& node) { return std::string(node.param); });

constexpr Input<Points> kLawless{"points", "", {.items = Items::each}};
constexpr Output<Points> kLawlessResult{"points", ""};

NodeType lawless_node(Evaluate (*prepare)(Setup&)) {
  return {.name = "lawless", .pins = {kLawless, kLawlessResult}, .example = R"(points = "@crowd")", .prepare = prepare};
}

TEST(LawsCanFail, ForAShortReach) {
  const NodeType short_reach = lawless_node([](croft::Setup& setup) -> Evaluate {
    setup.reach(kLawless, 0.5);
    return [](croft::Run& run) {
      const Points& points = run[kLawless];
      run.set(kLawlessResult, points.subset(thin_by_rank(points.expanded(Field::x).values(),
                                                         points.expanded(Field::y).values(), points.ids.values(), 8)));
    };
  });
  EXPECT_THAT(broken_laws(short_reach), Contains(HasSubstr("small tiles")));
}

TEST(LawsCanFail, ForUndeclaredDrift) {
  const NodeType drifting = lawless_node([](croft::Setup& /*setup*/) -> Evaluate {
    return [](croft::Run& run) {
      Points points = run[kLawless];
      points[Field::x] = points[Field::anchor_y];
      run.set(kLawlessResult, points);
    };
  });
  EXPECT_THAT(broken_laws(drifting), Contains(HasSubstr("more drift")));
}

TEST(LawsCanFail, ForDependingOnOrder) {
  const NodeType ordered = lawless_node([](croft::Setup& /*setup*/) -> Evaluate {
    return [](croft::Run& run) {
      const Points& points = run[kLawless];
      run.set(kLawlessResult, points.subset(rows_where(points.size, [](std::size_t row) { return row % 2 == 0; })));
    };
  });
  EXPECT_THAT(broken_laws(ordered), Contains(HasSubstr("shuffled")));
}

}  // namespace
}  // namespace croft::test
