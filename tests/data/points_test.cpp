#include <gmock/gmock.h>

#include "croft/algorithms/points/patterns.hpp"
#include "support/test_world.hpp"

namespace croft::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Optional;

Points ten_points() { return grid_points({0, 0, 10, 1}, {}, {}); }

TEST(Points, SubsetsKeepConstantsConstantAndSharedColumnsShared) {
  const Points odd = ten_points().subset(rows_where(10, [](std::size_t row) { return row % 4 == 1; }));
  EXPECT_THAT(numbers_of(odd, Field::x), ElementsAre(1.5, 5.5, 9.5));
  EXPECT_TRUE(odd[Field::x].is(odd[Field::anchor_x]));
  EXPECT_TRUE(odd[Field::sx].is_constant());
}

TEST(Points, ConcatenatingFillsMissingAttributesAndMergesTexts) {
  std::vector<Points> parts{ten_points().lying_in({0, 0, 1, 1}), ten_points().lying_in({1, 0, 2, 1}),
                            ten_points().lying_in({2, 0, 3, 1})};
  parts[0].attributes.set("kind", Values::of_text("oak"));
  parts[1].attributes.set("turn", {ValueType::rotation, {1.0, 0.0, 0.0, 0.0}});
  parts[2].attributes.set("kind", Values::of_text("érable"));
  const Points all = concatenate(parts);
  const Values& kinds = *all.attributes.find("kind");
  EXPECT_THAT((std::array{kinds.text(0), kinds.text(1), kinds.text(2)}), ElementsAre("oak", "", "érable"));
  EXPECT_THAT(numbers_of(all, "turn", 3), ElementsAre(1, 0, 1));
  EXPECT_EQ(find_defect(all), std::nullopt);
}

TEST(Points, TheValidatorFindsEachKindOfDefect) {
  Points points = ten_points();
  EXPECT_THAT(find_defect(concatenate(std::array{points, points})), Optional(HasSubstr("twice")));
  points[Field::z] = -0.0;
  EXPECT_THAT(find_defect(points), Optional(HasSubstr("-0")));
  points[Field::z] = Buffer<double>(3, 0.0);
  EXPECT_THAT(find_defect(points), Optional(HasSubstr("3 rows")));
}

TEST(Buffer, MemoryIsReusedOnlyOnceEveryCopyIsGone) {
  Buffer<double> first(1000, 1.0);
  const double* memory = first.data();
  Buffer<double> copy = first;
  first = {};
  EXPECT_NE(Buffer<double>(1000, 2.0).data(), memory);
  EXPECT_EQ(copy[999], 1);
  copy = {};
  EXPECT_EQ(Buffer<double>(990).data(), memory);
}

}  // namespace
}  // namespace croft::test
