#include "croft/output/ground_color.hpp"

#include <algorithm>
#include <cstdint>

#include "croft/core/hash.hpp"

namespace croft {
namespace {

constexpr Vec3 kLushGrass{0.105, 0.190, 0.045};
constexpr Vec3 kDryGrass{0.235, 0.260, 0.075};
constexpr Vec3 kEarth{0.250, 0.200, 0.115};
constexpr Vec3 kDarkRock{0.185, 0.175, 0.165};
constexpr Vec3 kPaleRock{0.340, 0.315, 0.275};

double eased(double from, double to, double value) {
  const double t = std::clamp((value - from) / (to - from), 0.0, 1.0);
  return t * t * (3 - 2 * t);
}

/// Three unrelated smooth patterns from -0.5 to 0.5, with features about 1 apart. One hash serves all three.
Vec3 mottle(double x, double y) {
  const double west = std::floor(x);
  const double south = std::floor(y);
  const auto corner = [&](int east, int north) {
    const auto i = static_cast<std::uint64_t>(static_cast<std::int64_t>(west) + east);
    const auto j = static_cast<std::uint64_t>(static_cast<std::int64_t>(south) + north);
    const std::uint64_t bits = mix(i * kGoldenStep + j * kMixFirst + 1);
    const auto part = [bits](int shift) { return static_cast<int>((bits >> shift) & 0xffff) * 0x1p-16 - 0.5; };
    return Vec3{part(0), part(16), part(32)};
  };
  const double across = eased(0, 1, x - west);
  return lerp(lerp(corner(0, 0), corner(1, 0), across), lerp(corner(0, 1), corner(1, 1), across),
              eased(0, 1, y - south));
}

}  // namespace

std::array<float, 3> ground_color(Vec3 position, Vec3 normal) {
  const auto [x, y, z] = position;
  // Each scale is turned another way, which hides the lattice.
  const Vec3 large = mottle((0.8 * x + 0.6 * y) / 170, (0.8 * y - 0.6 * x) / 170);
  const Vec3 medium = mottle((0.96 * x - 0.28 * y) / 37, (0.96 * y + 0.28 * x) / 37);
  const Vec3 small = mottle((0.6 * x + 0.8 * y + z) / 7, (0.6 * y - 0.8 * x + z) / 7);
  const Vec3 patches = large * 0.5 + medium * 0.32 + small * 0.18;

  // 0.13 at 30 degrees, 0.29 at 45.
  const double steepness = (1 - normal.z) * (1 + 0.7 * (medium.y + small.y));
  const Vec3 grass = lerp(kLushGrass, kDryGrass, eased(-0.35, 0.55, patches.x + steepness));
  const Vec3 rock = lerp(kDarkRock, kPaleRock, 0.5 + 0.5 * (medium.z + small.z));
  const Vec3 soil = lerp(grass, kEarth, eased(0.11, 0.25, steepness));
  const Vec3 color = lerp(soil, rock, eased(0.2, 0.32, steepness)) * (1 + 0.3 * patches.z);
  return {static_cast<float>(color.x), static_cast<float>(color.y), static_cast<float>(color.z)};
}

}  // namespace croft
