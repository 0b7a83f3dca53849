#pragma once

#include <span>
#include <vector>

#include "croft/algorithms/booleans/operand.hpp"
#include "croft/algorithms/booleans/shards.hpp"

namespace croft::booleans {

/// A solid as a binary space partition. Whatever its planes, it is a true solid with a closed surface, so they can be
/// snapped freely (Bernstein and Fussell 2009, "Fast, Exact, Linear Booleans").
struct Partition {
  /// In place of a node.
  static constexpr std::int32_t kOutside = -1, kInside = -2;

  struct Node {
    Plane plane;
    std::int32_t front = kOutside, back = kInside;
  };
  /// A piece of a shard, and whether the solid is just in front of it and just behind it.
  struct Part {
    Shard shard;
    bool in_front = false, behind = false;
  };

  std::vector<Node> nodes;
  std::int32_t root = kOutside;

  /// Appends the shard's parts.
  void divide(Shard shard, std::vector<Part>& parts) const { divide(std::move(shard), root, root, parts); }
  /// The same, where one node decides what is in front of it and another what is behind.
  void divide(Shard shard, std::int32_t front, std::int32_t back, std::vector<Part>& parts) const;
};

/// A piece of a solid's surface, facing out.
struct Sheet {
  Shard shard;
  std::uint32_t material = 0;
};

struct SnappedSolid {
  Partition partition;
  /// They cover its surface once.
  std::vector<Sheet> sheets;
};

/// The operand with each facet moved to the plane given for it, which faces the same way.
SnappedSolid snapped_solid(const Operand& operand, std::span<const Plane> planes);

}  // namespace croft::booleans
