// A sample plug-in: how much of the wind each point's neighbours keep off it.
#include <algorithm>

#include "croft/plugin.hpp"

namespace shelter {

using namespace croft;

constexpr Input<Points> kPoints{"points", "The points.", {.items = Items::together}};
constexpr Param<Metres> kRadius{
    "radius", "How far shelter reaches.", {.initial = 12, .min = 0.1, .max = 200, .unit = "m"}};
constexpr Param<double> kWind{"wind",
                              "Where it blows from, counter-clockwise from east.",
                              {.initial = 180, .min = -360, .max = 360, .unit = "degrees"}};
constexpr Output<Points> kResult{"points", "The points, with `shelter`, from 0 to 1."};

Evaluate prepare(Setup& setup) {
  const Metres radius = setup[kRadius];
  const auto [sin, cos] = maths::sin_cos_degrees(setup[kWind]);
  setup.reach(kPoints, radius);
  setup[kResult].attributes["shelter"] = ValueType::number;

  return [radius, upwind = Vec2{cos, sin}](Run& run) {
    const Points& all = run[kPoints];
    const PointTree tree(all, Measure::in_plan);
    Points points = all.anchored_in(run.region());
    Buffer<double> shelter(points.size, 0);
    parallel_for(points.size, [&](std::size_t row) {
      std::vector<std::uint32_t> near;
      tree.within(points.position(row), radius, near);
      // The greatest is the same in any order. A sum would not be.
      for (const std::uint32_t other : near) {
        const Vec2 away = all.position(other).plan() - points.position(row).plan();
        if (const Metres distance = length(away); distance > 0) {
          shelter[row] = std::max(shelter[row], dot(away, upwind) / distance * (1 - distance / radius));
        }
      }
    });
    points.attributes.set("shelter", {ValueType::number, {shelter}});
    run.set(kResult, std::move(points));
  };
}

extern const NodeType kType{
    .name = "shelter",
    .summary = "Finds how well each point is sheltered by its neighbours upwind.",
    .reach = "`radius`",
    .pins = {kPoints, kRadius, kWind, kResult},
    .example = R"(points = "@seeds")",
    .prepare = prepare,
};

}  // namespace shelter

CROFT_PLUGIN(shelter::kType)
