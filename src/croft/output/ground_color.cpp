#include "croft/output/ground_color.hpp"

#include "croft/output/mottle.hpp"

namespace croft {
namespace {

constexpr Vec3 kLushGrass{0.080, 0.155, 0.036};
constexpr Vec3 kDryGrass{0.190, 0.215, 0.062};
// Neither earth nor rock has more red than green: beside grass, and under a blue sky, that looks pink.
constexpr Vec3 kEarth{0.140, 0.150, 0.058};
constexpr Vec3 kDarkRock{0.085, 0.092, 0.072};
constexpr Vec3 kPaleRock{0.245, 0.250, 0.200};

}  // namespace

std::array<float, 3> ground_color(Vec3 position, Vec3 normal) {
  const auto [x, y, z] = position;
  // Each scale is turned another way, which hides the lattice.
  const Vec3 large = mottle((0.8 * x + 0.6 * y) / 170, (0.8 * y - 0.6 * x) / 170);
  const Vec3 medium = mottle((0.96 * x - 0.28 * y) / 37, (0.96 * y + 0.28 * x) / 37);
  const Vec3 small = mottle(Vec3{0.6 * x + 0.8 * y, 0.6 * y - 0.8 * x, 1.5 * z} * (1 / 7.0));
  const Vec3 patches = large * 0.5 + medium * 0.32 + small * 0.18;

  // 0.13 at 30 degrees, 0.29 at 45.
  const double steepness = (1 - normal.z) * (1 + 0.5 * medium.y + 0.7 * small.y);
  const Vec3 grass = lerp(kLushGrass, kDryGrass, eased(-0.35, 0.55, patches.x + steepness));
  const Vec3 rock = lerp(kDarkRock, kPaleRock, 0.45 + 0.3 * large.y + 0.45 * medium.z + 0.25 * small.z);
  const Vec3 soil = lerp(grass, kEarth, eased(0.17, 0.29, steepness));
  const Vec3 color = lerp(soil, rock, eased(0.27, 0.31, steepness)) * (1 + 0.3 * patches.z);
  return {static_cast<float>(color.x), static_cast<float>(color.y), static_cast<float>(color.z)};
}

}  // namespace croft
