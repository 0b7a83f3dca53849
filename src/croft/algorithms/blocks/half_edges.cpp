#include "croft/algorithms/blocks/half_edges.hpp"

#include <algorithm>
#include <numeric>

namespace croft {

HalfEdges::HalfEdges(const Solid& solid) : starts_(solid.vertices.size() + 1) {
  for (std::uint32_t owner = 0; owner < solid.faces.size(); ++owner) {
    for (const auto& loop : solid.faces[owner].loops) {
      const std::uint32_t first = size(), count = loop.size();
      for (std::uint32_t at = 0; at < count; ++at) {
        links_.push_back(
            {loop[at], owner, at + 1 < count ? first + at + 1 : first, first + (at > 0 ? at : count) - 1, kNone});
        ++starts_[loop[at]];
      }
    }
  }
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  leaving_.resize(size());
  for (std::uint32_t edge = size(); edge-- > 0;) {
    leaving_[--starts_[from(edge)]] = edge;
  }
  for (std::uint32_t edge = 0; edge < size(); ++edge) {
    int found = 0;
    for (const std::uint32_t other : leaving(to(edge))) {
      if (to(other) == from(edge)) {
        links_[edge].twin = ++found == 1 ? other : kNone;
      }
    }
  }
}

std::uint32_t HalfEdges::between(std::uint32_t start, std::uint32_t end) const {
  const std::span<const std::uint32_t> edges = leaving(start);
  const auto found = std::ranges::find_if(edges, [&](std::uint32_t edge) { return to(edge) == end; });
  return found != edges.end() ? *found : kNone;
}

void drop_unused_vertices(Solid& solid) {
  std::vector<std::uint32_t> numbers(solid.vertices.size(), HalfEdges::kNone);
  for_each_corner(solid, [&](std::uint32_t corner) { numbers[corner] = 0; });
  std::uint32_t kept = 0;
  for (std::size_t vertex = 0; vertex < numbers.size(); ++vertex) {
    if (numbers[vertex] == 0) {
      solid.vertices[kept] = solid.vertices[vertex];
      numbers[vertex] = kept++;
    }
  }
  solid.vertices.resize(kept);
  for_each_corner(solid, [&](std::uint32_t& corner) { corner = numbers[corner]; });
}

}  // namespace croft
