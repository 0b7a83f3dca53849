#include "croft/algorithms/points/relaxing.hpp"

#include <algorithm>
#include <vector>

#include "croft/algorithms/points/neighbourhoods.hpp"
#include "croft/core/maths.hpp"

namespace croft {
namespace {

// Pushes are added up as whole numbers of these parts of the spacing, since such a sum does not depend on order.
constexpr double kPushUnits = 0x1p30;

struct Push {
  std::int64_t east = 0, north = 0;
};

Vec2 own_heading(Random random, std::uint64_t id) {
  const auto [sine, cosine] = maths::sin_cos_degrees(360 * random.fraction(id));
  return {cosine, sine};
}

}  // namespace

void relax_points(Points& points, const Relaxation& relaxation) {
  Buffer<double> x = buffer_of(points.expanded(Field::x).values());
  Buffer<double> y = buffer_of(points.expanded(Field::y).values());
  for (int round = 0; round < relaxation.rounds; ++round) {
    std::vector<Push> pushes(points.size);
    for_close_pairs(x, y, relaxation.spacing, [&](std::uint32_t own, std::uint32_t /*other*/, Vec2 apart) {
      const Metres distance = length(apart);
      const Vec2 away = distance > 0 ? apart * (1 / distance) : own_heading(relaxation.random, points.ids[own]);
      // Each of the two gives way by half.
      const Vec2 push = away * ((1 - distance / relaxation.spacing) / 2 * kPushUnits);
      pushes[own].east += static_cast<std::int64_t>(push.x);
      pushes[own].north += static_cast<std::int64_t>(push.y);
    });
    for (std::size_t row = 0; row < points.size; ++row) {
      const Vec2 wanted = Vec2{static_cast<double>(pushes[row].east), static_cast<double>(pushes[row].north)} *
                          (relaxation.spacing / kPushUnits);
      const Vec2 move = wanted * (relaxation.step() / std::max(length(wanted), relaxation.step()));
      x[row] += move.x;
      y[row] += move.y;
    }
  }
  points[Field::x] = x;
  points[Field::y] = y;
}

}  // namespace croft
