#include "croft/core/lattice.hpp"

#include <gtest/gtest.h>

namespace croft {
namespace {

TEST(Lattice, RegionsAreHalfOpen) {
  EXPECT_EQ(Window::within({-4, -3, 4, 3}, 2), (Window{2, -2, -1, 2, 2}));
  EXPECT_EQ(Window::squares({-4, -3, 4, 3}, 2), (Window{2, -2, -2, 2, 2}));
  EXPECT_TRUE(Window::within({0.2, 0.2, 0.8, 0.8}, 1).empty());
}

TEST(Lattice, WindowsSurviveTheTripThroughMetresAtAnySpacing) {
  for (const double spacing : {0.1, 0.3, 1.0 / 3, 7.7}) {
    for (const std::int64_t far : {0LL, -40'000'000LL}) {
      for (std::int64_t i = far - 500; i < far + 500; ++i) {
        const Window window{spacing, i, i - 3, i + 1, i + 9};
        ASSERT_EQ(Window::within(window.region(), spacing), window);
        ASSERT_EQ(Window::squares(window.region(), spacing), window);
      }
    }
  }
}

TEST(Lattice, DivisionRoundsDownBelowZero) {
  EXPECT_EQ(floor_divide(-1, 4), -1);
  EXPECT_EQ(floor_divide(-4, 4), -1);
  EXPECT_EQ(floor_divide(3, 4), 0);
}

}  // namespace
}  // namespace croft
