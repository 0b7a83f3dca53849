#pragma once

#include <algorithm>
#include <cstdint>

#include "croft/core/hash.hpp"
#include "croft/core/vectors.hpp"

namespace croft {

/// Rises smoothly from 0 at `from` to 1 at `to`.
inline double eased(double from, double to, double value) {
  const double t = std::clamp((value - from) / (to - from), 0.0, 1.0);
  return t * t * (3 - 2 * t);
}

/// Three unrelated smooth patterns from -0.5 to 0.5, with features about 1 apart. One hash serves all three.
inline Vec3 mottle(double x, double y) {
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

/// The same through space, so that it is not stretched on a cliff.
inline Vec3 mottle(Vec3 place) {
  const double below = std::floor(place.z);
  const auto layer = [&](double z) { return mottle(place.x + 17.3 * z, place.y + 41.7 * z); };
  return lerp(layer(below), layer(below + 1), eased(0, 1, place.z - below));
}

/// Three patterns of tufts and stones, as far as samples that are `footprint` wide can show them.
inline Vec3 fine_grain(Vec3 place, Metres footprint) {
  Vec3 grain;
  for (const Metres size : {2.3, 0.7, 0.21, 0.06}) {
    if (size < 2 * footprint) {
      break;
    }
    place = {0.8 * place.x + 0.6 * place.y, 0.8 * place.y - 0.6 * place.x, place.z};
    grain = grain + mottle(place * (1 / size)) * eased(2 * footprint, 5 * footprint, size);
  }
  return grain;
}

}  // namespace croft
