#include "croft/algorithms/points/relaxing.hpp"

#include <algorithm>

#include "croft/algorithms/points/point_tree.hpp"
#include "croft/core/maths.hpp"

namespace croft {
namespace {

// Pushes are added up as whole numbers of these parts of the spacing, since such a sum does not depend on order.
constexpr double kPushUnits = 0x1p30;

Vec3 own_heading(Random random, std::uint64_t id) {
  const auto [sine, cosine] = maths::sin_cos_degrees(360 * random.fraction(id));
  return {cosine, sine, 0};
}

}  // namespace

std::vector<Vec3> relaxed_places(const Points& points, const Relaxation& relaxation) {
  const Ids ids = points.ids.expanded(points.size);
  std::vector<Vec3> places = measured_places(points, Measure::in_plan);
  std::vector<Vec3> next(places.size());
  std::vector<std::uint32_t> near;
  for (int round = 0; round < relaxation.rounds; ++round) {
    const PointTree tree(places, ids.values());
    for (std::uint32_t own = 0; own < places.size(); ++own) {
      std::int64_t east = 0;
      std::int64_t north = 0;
      tree.within(places[own], relaxation.spacing, near);
      std::erase(near, own);
      for (const std::uint32_t other : near) {
        const Vec3 apart = places[own] - places[other];
        const Metres distance = length(apart);
        const Vec3 away = distance > 0 ? normalized(apart) : own_heading(relaxation.random, ids[own]);
        // Each of the two gives way by half.
        const Vec3 push = away * ((1 - distance / relaxation.spacing) / 2 * kPushUnits);
        east += static_cast<std::int64_t>(push.x);
        north += static_cast<std::int64_t>(push.y);
      }
      const Vec3 move =
          Vec3{static_cast<double>(east), static_cast<double>(north), 0} * (relaxation.spacing / kPushUnits);
      next[own] = places[own] + move * (relaxation.step() / std::max(length(move), relaxation.step()));
    }
    places.swap(next);
  }
  return places;
}

}  // namespace croft
