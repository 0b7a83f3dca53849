#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "croft/data/solid.hpp"

namespace croft {

/// How a solid's faces meet. A half-edge is one face's side of an edge, and runs with the face on its left. They are
/// numbered by face, then by loop, then by the corner that they leave. The solid's indices must be in range.
class HalfEdges {
 public:
  static constexpr std::uint32_t kNone = ~std::uint32_t{0};

  explicit HalfEdges(const Solid& solid);

  std::uint32_t size() const { return static_cast<std::uint32_t>(links_.size()); }
  std::uint32_t from(std::uint32_t edge) const { return links_[edge].from; }
  std::uint32_t to(std::uint32_t edge) const { return from(next(edge)); }
  std::uint32_t face(std::uint32_t edge) const { return links_[edge].face; }
  std::uint32_t next(std::uint32_t edge) const { return links_[edge].next; }
  std::uint32_t previous(std::uint32_t edge) const { return links_[edge].previous; }
  /// The other face's side. kNone unless there is just one.
  std::uint32_t twin(std::uint32_t edge) const { return links_[edge].twin; }
  /// The next to leave the same vertex, counter-clockwise from outside.
  std::uint32_t turned(std::uint32_t edge) const { return twin(previous(edge)); }

  std::span<const std::uint32_t> leaving(std::uint32_t vertex) const {
    return std::span(leaving_).subspan(starts_[vertex], starts_[vertex + 1] - starts_[vertex]);
  }
  /// kNone if there is none.
  std::uint32_t between(std::uint32_t start, std::uint32_t end) const;

 private:
  struct Link {
    std::uint32_t from, face, next, previous, twin;
  };

  std::vector<Link> links_;
  std::vector<std::uint32_t> starts_, leaving_;
};

/// Calls `visit(corner)` with a reference to the vertex that each half-edge leaves, in their order.
template <class SolidType, class Visit>
void for_each_corner(SolidType& solid, const Visit& visit) {
  for (auto& face : solid.faces) {
    for (auto& loop : face.loops) {
      for (auto& corner : loop) {
        visit(corner);
      }
    }
  }
}

/// Drops the vertices that no face uses. The others keep their order.
void drop_unused_vertices(Solid& solid);

}  // namespace croft
