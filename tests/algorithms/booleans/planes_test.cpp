#include "croft/algorithms/booleans/planes.hpp"

#include "support/solid_checks.hpp"

namespace croft::test {
namespace {

using booleans::GridPoint;
using booleans::Meeting;
using booleans::Plane;

// Exactly through a place in whole metres.
Plane plane_through(Dice& dice, const GridPoint& metres) {
  Plane plane;
  for (std::size_t axis = 0; axis < 3; ++axis) {
    plane.normal[axis] = static_cast<std::int32_t>(dice.between(-5e8, 5e8));
    plane.offset += plane.normal[axis] * metres[axis];
  }
  return plane;
}

TEST(ExactPlanes, TellANanometreFromNothingAtTheEdgeOfTheWorld) {
  Dice dice{3};
  for (int round = 0; round < 2000; ++round) {
    const auto anywhere = [&] { return static_cast<std::int64_t>(dice.between(-1e8, 1e8)); };
    const GridPoint at{anywhere(), anywhere(), anywhere()};
    const std::array planes{plane_through(dice, at), plane_through(dice, at), plane_through(dice, at)};
    const Meeting meeting{planes[0], planes[1], planes[2]};
    const Vec3 near = meeting.estimate();
    ASSERT_EQ(meeting.rounded(near), (GridPoint{at[0] * 1000000000, at[1] * 1000000000, at[2] * 1000000000}));
    for (const int side : {-1, 0, 1}) {
      Plane fourth = plane_through(dice, at);
      fourth.offset -= side;
      ASSERT_EQ(meeting.side_of(fourth, near), side);
    }
    // The sum of two planes holds the line where they meet.
    Plane sum{.offset = planes[0].offset + planes[1].offset};
    std::ranges::transform(planes[0].normal, planes[1].normal, sum.normal.begin(), std::plus());
    ASSERT_EQ(line_key(planes[0], planes[1]), line_key(-sum, planes[0]));
    ASSERT_NE(line_key(planes[0], planes[1]), line_key(planes[0], planes[2]));
  }
}

}  // namespace
}  // namespace croft::test
