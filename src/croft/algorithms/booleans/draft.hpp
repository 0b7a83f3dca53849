#pragma once

#include <map>
#include <vector>

#include "croft/algorithms/booleans/face_tracing.hpp"
#include "croft/data/solid.hpp"

namespace croft::booleans {

/// A solid in the making. An edge may still have more than two faces, and a face with no loops has been removed.
struct Draft {
  Solid solid;
  /// For each face.
  std::vector<Plane> planes;
  /// The faces that may have slivers.
  std::vector<std::uint32_t> rough;
};

/// The edges of all loops, in the order of the faces.
struct DraftEdges {
  static constexpr std::uint32_t kNone = ~0U;

  struct Half {
    std::uint32_t from, to, next, face;
    /// The same edge on the face beyond, once that is known.
    std::uint32_t twin = kNone;
  };

  std::vector<Half> halves;

  explicit DraftEdges(const Solid& solid);

  std::span<const std::uint32_t> leaving(std::uint32_t vertex) const {
    return {by_vertex_.data() + starts_[vertex], by_vertex_.data() + starts_[vertex + 1]};
  }

 private:
  std::vector<std::uint32_t> starts_, by_vertex_;
};

/// Rewrites every loop. `rewrite(half, vertex, loop)` is given each corner in the order of `DraftEdges`, and appends
/// what takes its place.
template <class Rewrite>
void rewrite_loops(Solid& solid, const Rewrite& rewrite) {
  std::uint32_t half = 0;
  std::vector<std::uint32_t> rewritten;
  for (Face& face : solid.faces) {
    for (std::vector<std::uint32_t>& loop : face.loops) {
      rewritten.clear();
      for (const std::uint32_t vertex : loop) {
        rewrite(half++, vertex, rewritten);
      }
      loop = rewritten;
    }
  }
}

/// Closes up every part of a rough face that is thinner than `kFlushDistance`, and removes vertices that shape nothing.
/// It only welds vertices and splits edges, for all their faces at once, so the surface stays closed.
void remove_slivers(Draft& draft);

/// Gives each part that only touches another, along an edge or at a vertex, vertices of its own there. The edges may
/// have their twins already, where those are the only choice.
void part_contacts(Draft& draft, DraftEdges& edges);

}  // namespace croft::booleans
