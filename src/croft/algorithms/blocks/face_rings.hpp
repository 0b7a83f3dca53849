#pragma once

#include <cstdint>
#include <vector>

#include "croft/core/compiler_types.hpp"
#include "croft/data/solid.hpp"

// The first half of `fill_face`.

namespace croft::blocks {

/// A place on a grid so fine that it stands for the true one, and on which sides are decided exactly.
struct GridPlace {
  std::int64_t x = 0, y = 0;

  auto operator<=>(const GridPlace&) const = default;
};

/// Twice the triangle's area, with an exact sign: positive if it runs counter-clockwise.
inline double turn_of(GridPlace a, GridPlace b, GridPlace c) {
  const Int128 turn = static_cast<Int128>(b.x - a.x) * (c.y - a.y) - static_cast<Int128>(b.y - a.y) * (c.x - a.x);
  // Converting all 128 bits is a slow call, and only a small result needs the low ones.
  const auto low = static_cast<std::int64_t>(turn);
  return turn == low ? static_cast<double>(low) : static_cast<double>(static_cast<std::int64_t>(turn >> 32)) * 0x1p32;
}

struct RingCorner {
  static constexpr std::uint32_t kBorder = ~std::uint32_t{0};

  GridPlace place;
  std::uint32_t vertex = 0;
  std::uint32_t previous = 0, next = 0;
  /// The number of the cut that the ring follows from here, if it is not on the face's border.
  std::uint32_t cut = kBorder;
};

/// A face as rings with no holes: each hole is joined to the outline by a cut, which the ring follows there and back.
struct FaceRings {
  std::vector<RingCorner> corners;
  std::uint32_t cut_count = 0;
  /// The corners of 180 degrees or more, in order. Only they can be in the way of an ear.
  std::vector<GridPlace> dents;

  FaceRings(const Solid& solid, const Face& face);
};

}  // namespace croft::blocks
