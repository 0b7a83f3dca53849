#include "croft/output/ground_color.hpp"

#include <gtest/gtest.h>

namespace croft {
namespace {

TEST(GroundColor, IsGreenOnTheFlatAndGreyOnCliffsNearAndFar) {
  for (const double start : {-300.0, 2e6}) {
    for (int step = 0; step < 200; ++step) {
      const Vec3 place{start + step * 3.1, start - step * 1.7, step * 0.5};
      const auto flat = ground_color(place, {0, 0, 1});
      EXPECT_GT(flat[1], flat[0]);
      EXPECT_GT(flat[1], 2 * flat[2]);
      const auto cliff = ground_color(place, {1, 0, 0});
      EXPECT_NEAR(cliff[2] / cliff[0], 1, 0.25);
    }
  }
}

TEST(GroundColor, VariesWithoutJumps) {
  float least = 1, most = 0;
  for (double x = -400; x < 400; x += 0.25) {
    const float green = ground_color({x, 5, 0}, {0, 0, 1})[1];
    EXPECT_NEAR(ground_color({x + 0.25, 5, 0}, {0, 0, 1})[1], green, 0.003);
    least = std::min(least, green);
    most = std::max(most, green);
  }
  EXPECT_GT(most - least, 0.02);
}

}  // namespace
}  // namespace croft
