// One octave of each kind of noise. Highway includes this once for each instruction set, which the guard allows.
#if defined(CROFT_ALGORITHMS_RASTER_NOISE_BASES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef CROFT_ALGORITHMS_RASTER_NOISE_BASES_INL
#undef CROFT_ALGORITHMS_RASTER_NOISE_BASES_INL
#else
#define CROFT_ALGORITHMS_RASTER_NOISE_BASES_INL
#endif

#include "croft/core/float_lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace croft::HWY_NAMESPACE::noise {

/// A place along one axis of a lattice.
struct Coordinate {
  HashLanes line;     ///< The index of the lattice line below it, times the axis's step, plus a seed.
  FloatLanes middle;  ///< How far it is past the middle between that line and the next: from -0.5 to 0.5.
};

/// Odd and unrelated: the leading bits of the golden ratio and of the square root of 3.
constexpr std::uint32_t kStepU = 0x9e3779b9;
constexpr std::uint32_t kStepV = 0xbb67ae85;

/// A random vector for a lattice point, with each part between -2^31 and 2^31. Taking it straight from the hash is as
/// quick as a table of a few directions, and leaves none favoured.
struct Arrow {
  FloatLanes x, y;

  HWY_INLINE FloatLanes dot(FloatLanes dx, FloatLanes dy) const { return x * dx + y * dy; }
};
constexpr float kPerArrow = 0x1p-31F;

HWY_INLINE Arrow arrow_at(HashLanes u_line, HashLanes v_line) {
  const HashLanes point = hn::Xor(u_line, v_line);
  const HashLanes hash = hn::Xor(point, hn::ShiftRight<15>(point)) * hashes(kMixSecond >> 32);
  return {signed_floats(hash), signed_floats(hn::ShiftLeft<11>(hash))};
}

// A basis has a `height`, with a mean of 0 and a deviation of 1, and a `fold`, which is 0 along creases and whose size
// has a mean of 1. The constants that make them so are measured. With `kSignedFold`, it changes sign at a crease.

/// After Perlin, "Improving noise" (2002).
struct Gradient {
  static constexpr bool kSignedFold = true;

  static HWY_INLINE FloatLanes ease(FloatLanes t) {
    const FloatLanes square = t * t;
    return floats(0.5F) + t * (floats(1.875F) + square * (floats(-5) + square * floats(6)));
  }

  static HWY_INLINE FloatLanes raw(const Coordinate& u, const Coordinate& v) {
    const HashLanes east = u.line + hashes(kStepU);
    const FloatLanes from_west = u.middle + floats(0.5F);
    const FloatLanes from_east = u.middle - floats(0.5F);
    const FloatLanes across = ease(u.middle);
    const auto along = [&](HashLanes line, FloatLanes from_line) HWY_ATTR {
      const FloatLanes start = arrow_at(u.line, line).dot(from_west, from_line);
      return start + (arrow_at(east, line).dot(from_east, from_line) - start) * across;
    };
    const FloatLanes south = along(v.line, v.middle + floats(0.5F));
    const FloatLanes north = along(v.line + hashes(kStepV), v.middle - floats(0.5F));
    return south + (north - south) * ease(v.middle);
  }

  static HWY_INLINE FloatLanes height(const Coordinate& u, const Coordinate& v) {
    return raw(u, v) * floats(kPerArrow / 0.176F);
  }
  static HWY_INLINE FloatLanes fold(const Coordinate& u, const Coordinate& v) {
    return raw(u, v) * floats(kPerArrow / 0.14F);
  }
};

/// Each corner of an equilateral triangle adds a slope that fades out before the opposite side. The axes run along two
/// sides.
struct Simplex {
  static constexpr bool kSignedFold = true;
  static constexpr float kAltitude = 0.8660254F;

  static HWY_INLINE FloatLanes corner(const Arrow& arrow, FloatLanes dx, FloatLanes dy) {
    const FloatLanes nearness = hn::Max(floats(kAltitude * kAltitude) - (dx * dx + dy * dy), floats(0));
    const FloatLanes square = nearness * nearness;
    return square * square * arrow.dot(dx, dy);
  }

  static HWY_INLINE FloatLanes raw(const Coordinate& u, const Coordinate& v) {
    // From the middle of a rhombus. Its two triangles share the short diagonal, and differ in their third corner.
    const FloatLanes x = u.middle + v.middle * floats(0.5F);
    const FloatLanes y = v.middle * floats(kAltitude);
    const FloatLanes from_south = y + floats(kAltitude / 2);
    const FloatLanes from_north = y - floats(kAltitude / 2);
    const HashLanes east = u.line + hashes(kStepU);
    const HashLanes north = v.line + hashes(kStepV);
    const auto upper = u.middle + v.middle > floats(0);
    const auto upper_line = hn::RebindMask(Hashes(), upper);
    const Arrow third = arrow_at(hn::IfThenElse(upper_line, east, u.line), hn::IfThenElse(upper_line, north, v.line));
    return corner(arrow_at(east, v.line), x - floats(0.25F), from_south) +
           corner(arrow_at(u.line, north), x + floats(0.25F), from_north) +
           corner(third, x + hn::IfThenElse(upper, floats(-0.75F), floats(0.75F)),
                  hn::IfThenElse(upper, from_north, from_south));
  }

  static HWY_INLINE FloatLanes height(const Coordinate& u, const Coordinate& v) {
    return raw(u, v) * floats(kPerArrow / 0.0275F);
  }
  static HWY_INLINE FloatLanes fold(const Coordinate& u, const Coordinate& v) {
    return raw(u, v) * floats(kPerArrow / 0.0227F);
  }
};

/// After Worley, "A cellular texture basis function" (1996), with one point in each square.
struct Cellular {
  static constexpr bool kSignedFold = false;
  static constexpr float kJitter = 0.45F;
  /// No point outside the nine squares searched is nearer, so distances capped at this have no jumps.
  static constexpr float kFurthest = 1.5F - kJitter;

  /// Squared distances.
  struct Nearest {
    FloatLanes first, second;
  };

  static HWY_INLINE Nearest nearest(const Coordinate& u, const Coordinate& v) {
    Nearest found{floats(kFurthest * kFurthest), floats(kFurthest * kFurthest)};
#pragma GCC unroll 3
    for (int j = -1; j <= 1; ++j) {
#pragma GCC unroll 3
      for (int i = -1; i <= 1; ++i) {
        const Arrow arrow = arrow_at(u.line + hashes(kStepU * i), v.line + hashes(kStepV * j));
        const FloatLanes dx = (u.middle - floats(i)) + arrow.x * floats(kJitter * kPerArrow);
        const FloatLanes dy = (v.middle - floats(j)) + arrow.y * floats(kJitter * kPerArrow);
        const FloatLanes square = dx * dx + dy * dy;
        found = {hn::Min(found.first, square), hn::Min(found.second, hn::Max(found.first, square))};
      }
    }
    return found;
  }

  static HWY_INLINE FloatLanes height(const Coordinate& u, const Coordinate& v) {
    return (hn::Sqrt(nearest(u, v).first) - floats(0.422F)) * floats(1 / 0.183F);
  }
  /// Its creases are the borders between cells.
  static HWY_INLINE FloatLanes fold(const Coordinate& u, const Coordinate& v) {
    const Nearest found = nearest(u, v);
    return (hn::Sqrt(found.second) - hn::Sqrt(found.first)) * floats(1 / 0.277F);
  }
};

}  // namespace croft::HWY_NAMESPACE::noise
HWY_AFTER_NAMESPACE();

#endif
