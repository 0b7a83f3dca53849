#pragma once

#include <cstdint>
#include <span>

#include "croft/data/points.hpp"

namespace croft {

/// One point's built-in columns, for code that works a point at a time.
struct PointRow {
  std::uint64_t id = 0;
  Vec3 position;
  Quat rotation;
  Vec3 scale{1, 1, 1};
  Box bounds{{-0.5, -0.5, -0.5}, {0.5, 0.5, 0.5}};
  std::uint64_t parent = 0;
};

/// Anchored where they lie.
Points points_from(std::span<const PointRow> rows);

/// A column of those numbers, with -0 made 0. It is constant if they are all equal.
Numbers column_of(std::span<const double> numbers);

/// These write a row for each point.
void set_vectors(Points& points, Field first, std::span<const Vec3> vectors);
void set_rotations(Points& points, std::span<const Quat> rotations);

}  // namespace croft
