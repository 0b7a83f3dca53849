#include <gmock/gmock.h>

#include <cmath>
#include <numbers>
#include <set>

#include "croft/core/instruction_sets.hpp"
#include "support/test_world.hpp"

namespace croft::test {
namespace {

using testing::AllOf;
using testing::DoubleNear;
using testing::Each;
using testing::HasSubstr;
using testing::StartsWith;

// 625 points, which is no multiple of a block or a vector, with `a` and `b` from -3 to 3. The result is `v` of "out".
std::string world_computing(const std::string& expression) {
  return R"([nodes]
grid = { type = "scatter", pattern = "grid", spacing = 4 }
in = { type = "set", points = "@grid", values = { a = "(x - 50) / 16", b = "(y - 50) / 16", "höhe" = 2, "a b" = 3 } }
out = { type = "set", points = "@in", values = { v = ''' )" +
         expression + R"( ''' } }
placed = { type = "spawn", points = "@out", assets = "pine" }
ramp = { type = "formula", value = "x + 2 * y" })";
}

Points computed(const std::string& expression) { return TestWorld(world_computing(expression)).points("out"); }
std::string refusal(const std::string& expression) { return TestWorld(world_computing(expression)).error(); }

void expect_formula(const std::string& expression, double (*formula)(double a, double b)) {
  const Points points = computed(expression);
  const std::vector<double> a = numbers_of(points, "a");
  const std::vector<double> b = numbers_of(points, "b");
  const std::vector<double> found = numbers_of(points, "v");
  ASSERT_EQ(points.size, 625U);
  for (std::size_t row = 0; row < points.size; ++row) {
    const double right = formula(a[row], b[row]);
    ASSERT_NEAR(found[row], right, 1e-13 * std::max(1.0, std::abs(right)))
        << expression << " at " << a[row] << ", " << b[row];
  }
}

#define EXPECT_FORMULA(expression, formula) \
  expect_formula(expression, []([[maybe_unused]] double a, [[maybe_unused]] double b) -> double { return formula; })

TEST(Expression, OperatorsAreThoseOfArithmeticAndLogic) {
  EXPECT_FORMULA("a + b", a + b);
  EXPECT_FORMULA("a - b", a - b);
  EXPECT_FORMULA("-a * +b", -a * b);
  EXPECT_FORMULA("a / (b + 4)", a / (b + 4));
  EXPECT_FORMULA("a % 2", std::fmod(a + 4, 2));
  EXPECT_FORMULA("a ^ 3", a * a * a);
  EXPECT_FORMULA("a < b", a < b);
  EXPECT_FORMULA("a <= b", a <= b);
  EXPECT_FORMULA("a > b", a > b);
  EXPECT_FORMULA("a >= b", a >= b);
  EXPECT_FORMULA("a == b", a == b);
  EXPECT_FORMULA("a != b", a != b);
  EXPECT_FORMULA("a and b", a != 0 && b != 0);
  EXPECT_FORMULA("a or b", a != 0 || b != 0);
  EXPECT_FORMULA("not a", a == 0);
}

TEST(Expression, FunctionsAgreeWithTheStandardLibrary) {
  EXPECT_FORMULA("min(a, b)", std::min(a, b));
  EXPECT_FORMULA("max(a, b, 1, -a)", std::max({a, b, 1.0, -a}));
  EXPECT_FORMULA("abs(a)", std::abs(a));
  EXPECT_FORMULA("sign(a)", a == 0 ? 0 : std::copysign(1, a));
  EXPECT_FORMULA("clamp(a, -1, 2)", std::clamp(a, -1.0, 2.0));
  EXPECT_FORMULA("lerp(5, a, b)", std::lerp(5, a, b));
  EXPECT_FORMULA("smoothstep(0, 2, a)", a < 0 ? 0 : a > 2 ? 1 : 0.75 * a * a - 0.25 * a * a * a);
  EXPECT_FORMULA("smoothstep(1, 1, a)", a > 1);
  EXPECT_FORMULA("floor(a)", std::floor(a));
  EXPECT_FORMULA("ceil(a)", std::ceil(a));
  EXPECT_FORMULA("round(a)", std::round(a + 10) - 10);
  EXPECT_FORMULA("round(0.49999999999999994)", 0);
  EXPECT_FORMULA("sqrt(a + 3)", std::sqrt(a + 3));
  EXPECT_FORMULA("pow(a + 4, b)", std::pow(a + 4, b));
  EXPECT_FORMULA("exp(a)", std::exp(a));
  EXPECT_FORMULA("log(a + 4)", std::log(a + 4));
  EXPECT_FORMULA("sin(a)", std::sin(a));
  EXPECT_FORMULA("cos(a)", std::cos(a));
  EXPECT_FORMULA("tan(a)", std::tan(a));
  EXPECT_FORMULA("asin(a / 3)", std::asin(a / 3));
  EXPECT_FORMULA("acos(a / 3)", std::acos(a / 3));
  EXPECT_FORMULA("atan(a)", std::atan(a));
  EXPECT_FORMULA("atan2(a, b)", std::atan2(a, b));
  EXPECT_FORMULA("radians(a)", a / 180 * std::numbers::pi);
  EXPECT_FORMULA("degrees(a * pi)", a * 180);
  EXPECT_FORMULA("if(a, b, 7)", a != 0 ? b : 7);
}

TEST(Expression, PrecedenceIsThatOfSchool) {
  EXPECT_FORMULA("1 + a * b - 2", 1 + (a * b) - 2);
  EXPECT_FORMULA("a - b - 1", (a - b) - 1);
  EXPECT_FORMULA("a / 2 / 4 * 3", a * 0.375);
  EXPECT_FORMULA("-a ^ 2", -(a * a));
  EXPECT_FORMULA("2 ^ 3 ^ 2", 512);
  EXPECT_FORMULA("2 ^ -1 * 6", 3);
  EXPECT_FORMULA("7 / 2 + 7 % 4 * 2", 9.5);
  EXPECT_FORMULA("a + 1 < b * 2", (a + 1) < (b * 2));
  EXPECT_FORMULA("not a < b", a >= b);
  EXPECT_FORMULA("a > 0 or b > 0 and b < 1", a > 0 || (b > 0 && b < 1));
  EXPECT_FORMULA("not a and b", a == 0 && b != 0);
}

TEST(Expression, ReadsNamesRastersAndNumbersAsPeopleWriteThem) {
  EXPECT_FORMULA("@ramp", 150 + 16 * a + 32 * b);
  EXPECT_FORMULA("position.y - y + z + density + scale.z", 2);
  EXPECT_FORMULA("höhe * `a b`", 6);
  EXPECT_FORMULA(".5 + 1e2 + 3. + true + false", 104.5);
  EXPECT_FORMULA("a\u00a0+\n\tb", a + b);
}

TEST(Expression, ASharedTermOutlivesItsFirstUse) {
  EXPECT_FORMULA("(a + b) * (a + b) - (a - b) * ((a + b) + (a - b) * (a * b)) + a * b",
                 (a + b) * (a + b) - (a - b) * ((a + b) + (a - b) * (a * b)) + a * b);
}

TEST(Expression, VectorsAndRotationsFollowTheRightHand) {
  EXPECT_FORMULA("([a, b, 1] * 2 + [0, a, 0]).y", 2 * b + a);
  EXPECT_FORMULA("dot([a, b, 1], vector(2, 3, 4))", 2 * a + 3 * b + 4);
  EXPECT_FORMULA("cross([a, b, 0], [5, 7, 0]).z", 7 * a - 5 * b);
  EXPECT_FORMULA("length([a, b, 2])", std::hypot(a, b, 2));
  EXPECT_FORMULA("normalize([a, b, 0]).x", a == 0 ? 0 : a / std::hypot(a, b));
  EXPECT_FORMULA("[a, 1, 2] == [b, 1, 2]", a == b);
  EXPECT_FORMULA("[1, 2, a] != [1, 2, b]", a != b);
  EXPECT_FORMULA("(angles(0, 0, degrees(a)) * [1, 0, 0]).y", std::sin(a));
  EXPECT_FORMULA("(inverse(angles(0, 0, degrees(a))) * [1, 0, 0]).y", -std::sin(a));
  // About x first, which takes y to z, and then about y, which takes z to x.
  EXPECT_FORMULA("(angles(90, 90, 0) * [0, a, 0]).x", a);
  EXPECT_FORMULA("(angles(0, 90, 0) * angles(90, 0, 0) * [0, a, 0]).x", a);
}

TEST(Expression, TextsAreChosenAndCompared) {
  const Points points = computed(R"(if(a < 0, 'it''s', "é, ""b"""))");
  for (std::size_t row = 0; row < points.size; ++row) {
    ASSERT_EQ(points.attributes.find("v")->text(row), points[Field::x][row] < 50 ? "it's" : R"(é, "b")");
  }
  EXPECT_FORMULA("if(a < b, 'oak', 'Oak') == 'oak'", a < b);
}

TEST(Expression, TheTypeFollowsFromTheParts) {
  using enum ValueType;
  for (const auto& [expression, type] : std::vector<std::pair<std::string, ValueType>>{{"a < b", boolean},
                                                                                       {"floor(a) * 2 + 1", integer},
                                                                                       {"4 / 2", number},
                                                                                       {"if(a, 1, 0.5)", number},
                                                                                       {"position * 2", vector},
                                                                                       {"angles(a, 0, 0)", rotation},
                                                                                       {"'a'", text}}) {
    EXPECT_EQ(computed(expression).attributes.find("v")->type, type) << expression;
  }
}

TEST(Expression, EachRandomIsUniformAndItsOwn) {
  const std::vector<double> drawn = numbers_of(computed("random(10, 14)"), "v");
  EXPECT_EQ(std::set(drawn.begin(), drawn.end()).size(), drawn.size());
  EXPECT_THAT(drawn, Each(DoubleNear(12, 2)));
  for (const int whole : {10, 11, 12, 13}) {
    EXPECT_NEAR(std::ranges::count(drawn, whole, [](double value) { return std::floor(value); }), 156, 45);
  }
  EXPECT_NEAR(std::ranges::count(numbers_of(computed("random() < 0.5 and random() < 0.5"), "v"), 1), 156, 45);
}

TEST(Expression, WhatIsNoNumberGivesZeroAndAWarningUnlessGuarded) {
  TestWorld world(world_computing("sqrt(a) + 1"));
  EXPECT_EQ(std::ranges::count(numbers_of(world.points("out"), "v"), 0), 12 * 25);
  EXPECT_THAT(world.warnings(), AllOf(StartsWith("world.toml:11:"), HasSubstr("guard it with max() or if()")));
  for (const InstructionSet& set : instruction_sets()) {
    const ForcedInstructionSet forced(set);
    EXPECT_FORMULA("max(sqrt(a), 1) + max(1, sqrt(a))", a > 1 ? 2 * std::sqrt(a) : 2);
    EXPECT_FORMULA("min(sqrt(a), 1) + min(1, sqrt(a))", a >= 0 && a < 1 ? 2 * std::sqrt(a) : 2);
    EXPECT_FORMULA("if(a > 0, 1 / a, 5)", a > 0 ? 1 / a : 5);
  }
}

TEST(Expression, AMistakeIsToldWithItsLineAndARemedy) {
  for (const auto& [expression, remedy] : std::vector<std::pair<std::string, std::string>>{
           {"a +", "at the end, a number, a name or ( is expected"},
           {"(a + b", "an operator or ) is expected"},
           {"2 a", R"(at "a ", an operator or the end is expected)"},
           {"min(a b)", "a comma or ) is expected"},
           {"0 < a < 1", "write a < b and b < c"},
           {"'oak", "never closed; add '"},
           {"a # b", "remove it"},
           {"@ + 1", "a name must follow"},
           {"1e999", "out of range"},
           {"1 / 0", "look for a division by 0"},
           {"densty", R"(did you mean "density"? Or write @densty for a node)"},
           {"ramp", "means nothing here; write @ramp for a node, $ramp for a parameter or 'ramp' for text"},
           {"@rump", R"(did you mean "ramp"?)"},
           {"@grid", "only a raster or a value can be read here"},
           {"$gap", "declare it under [params]"},
           {"sqr(a)", R"(did you mean "sqrt"?)"},
           {"min(a)", "takes 2 numbers or more, not (float)"},
           {"a + 'b'", "takes 2 numbers, not (float, string)"},
           {"if(a, 1, 'b')", "a test and two values of one type"},
           {"dot(a, b)", "takes (vector, vector)"},
           {"position.w", "a vector has x, y and z"},
           {"random(5)", "random(low, high)"},
           {std::string(5000, '(') + "a", "split it over several nodes"}}) {
    EXPECT_THAT(refusal(expression), AllOf(StartsWith(R"(world.toml:11: node "out": )"), HasSubstr(remedy)));
  }
}

TEST(Expression, SignsFromElsewhereAreRespelt) {
  const std::vector<std::pair<std::string, std::string>> respellings{
      {"a ** 2", "^"}, {"a <> b", "!="}, {"a => b", ">="}, {"a = b", "=="}, {"a && b", "and"}, {"a || b", "or"},
      {"!a", "not"},   {"a−b", "-"},     {"a×b", "*"},     {"a ≤ b", "<="}, {"“oak”", "'"},    {"a ? 1 : 2", "if("}};
  for (const auto& [expression, ours] : respellings) {
    EXPECT_THAT(refusal(expression), HasSubstr("write `" + ours)) << expression;
  }
}

}  // namespace
}  // namespace croft::test
