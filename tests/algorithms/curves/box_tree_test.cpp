#include "croft/algorithms/curves/box_tree.hpp"

#include <gtest/gtest.h>

#include <numeric>

namespace croft::test {
namespace {

TEST(BoxTree, ThingsInOnePlaceAreShownInOrderOfNumber) {
  const std::vector<BoxTree::Bounds> things(100, {{{0, 0, 0}, {1, 1, 1}}});
  std::vector<std::uint32_t> shown, numbers(things.size());
  std::iota(numbers.begin(), numbers.end(), 0);
  BoxTree(things).near({0, 0, 1, 1}, [&](std::uint32_t thing) { shown.push_back(thing); });
  EXPECT_EQ(shown, numbers);
}

}  // namespace
}  // namespace croft::test
