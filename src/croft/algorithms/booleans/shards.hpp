#pragma once

#include <optional>
#include <span>
#include <vector>

#include "croft/algorithms/booleans/planes.hpp"

namespace croft::booleans {

/// An exact convex polygon, counter-clockwise from the front of its plane. With no corners it is empty.
struct Shard {
  struct Corner {
    /// Bounds the edge from this corner to the next.
    Plane edge;
    Vec3 near;
  };

  Plane plane;
  std::vector<Corner> corners;

  bool empty() const { return corners.empty(); }
  Meeting meeting(std::size_t corner) const {
    return {plane, corners[corner == 0 ? corners.size() - 1 : corner - 1].edge, corners[corner].edge};
  }
  /// With a margin for the estimates.
  Box bounds() const;
  Vec3 middle() const;
};

/// Where a shard is. An edge or a corner on the plane does not count.
enum class Lies { on, in_front, behind, across };

Lies compare(const Shard& shard, const Plane& plane);

/// What is behind the plane, of a shard that lies across it.
Shard part_behind(const Shard& shard, const Plane& plane);

/// Keeps what is behind the plane or on it.
void trim(Shard& shard, const Plane& plane);

Shard turned_over(const Shard& shard);

/// A part of the plane that holds all of it that is in the box.
Shard section_of(const Plane& plane, const Box& box);

/// The sides of a convex volume, facing out.
using Cell = std::vector<Shard>;

/// What is behind all the planes, which must differ. Nothing if that is not well within the box.
std::optional<Cell> cell_behind(std::span<const Plane> planes, const Box& box);

Cell cell_of(const Box& box);

}  // namespace croft::booleans
