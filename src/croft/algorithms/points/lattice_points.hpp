#pragma once

#include <array>
#include <cstdint>

#include "croft/core/rotation.hpp"
#include "croft/data/points.hpp"

namespace croft {

/// A block of a turned 3D lattice. Point (i, j, k) lies at `frame.point({i, j, k})`.
struct PointLattice {
  using Index = std::array<std::int64_t, 3>;

  Affine frame;
  /// Both are included.
  Index first{}, last{};
  /// Only the points that are at most this far from point (0, 0, 0) exist.
  Metres radius = kInfinity;

  /// Holds them all, in plan.
  Region extent() const;
  /// How many layers lie one above another.
  double layers() const;
  /// The most points there are over a square metre of a wide region.
  double density() const;
  /// Those that lie in the region, with ids from the salt and their indices.
  Points points_in(const Region& region, std::uint64_t salt) const;
};

}  // namespace croft
