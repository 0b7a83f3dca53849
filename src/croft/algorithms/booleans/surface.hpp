#pragma once

#include <map>
#include <span>
#include <vector>

#include "croft/algorithms/booleans/edges.hpp"
#include "croft/algorithms/booleans/face_tracing.hpp"
#include "croft/data/solid.hpp"

namespace croft::booleans {

/// Pieces that touch become one face if they have the same plane, side and material.
struct Finish {
  Plane plane;
  std::uint64_t material = 0;

  auto operator<=>(const Finish&) const = default;
};

/// A whole face, with a vertex at each of its corners and nowhere else.
struct Patch {
  struct Corner {
    GridPoint at{};
    /// Of the edge to the next corner.
    std::uint64_t line = 0;
    std::uint64_t hash = 0;  ///< Of `at`.
  };

  /// Of all its loops, in turn.
  std::vector<Corner> corners;
  std::vector<std::uint32_t> loop_sizes;
  Box box;
  /// Whether it is thinner than `kFlushDistance` anywhere.
  bool pinched = false;
};

/// The faces of a result, as the sum of the outlines of its pieces. Only the faces near a change are traced again, and
/// they do not depend on the order of the changes.
class Surface {
 public:
  struct Layer {
    Material material;
    /// By their first corners.
    std::vector<Patch> patches;
    std::vector<Edge> changes;
    /// How many sets of edges have been added and not removed.
    std::size_t shares = 0;
  };

  void add(const Finish& finish, const Material& material, std::span<const Edge> edges);
  void remove(const Finish& finish, std::span<const Edge> edges);

  /// The pieces must make up a closed surface.
  Solid solid();

 private:
  std::map<Finish, Layer> layers_;
};

}  // namespace croft::booleans
