#include "croft/algorithms/booleans/draft.hpp"
#include "croft/core/error.hpp"

namespace croft::booleans {
namespace {

// Gives a half-edge the first face that is met by turning about it through the solid. Returns whether there were more.
bool pair_round_edge(const Draft& draft, DraftEdges& edges, std::uint32_t at) {
  DraftEdges::Half& half = edges.halves[at];
  const Vec3 along = normalized(draft.solid.vertices[half.to] - draft.solid.vertices[half.from]);
  const Vec3 normal = normalized(draft.planes[half.face].direction());
  const Vec3 inwards = cross(normal, along);
  std::pair nearest{kInfinity, DraftEdges::kNone};
  int choices = 0;
  for (const std::uint32_t other : edges.leaving(half.to)) {
    const DraftEdges::Half& back = edges.halves[other];
    choices += back.to == half.from ? 1 : 0;
    if (back.to == half.from && back.twin == DraftEdges::kNone) {
      const Vec3 beyond = cross(along, draft.planes[back.face].direction());
      nearest = std::min(nearest, {turn_of({dot(beyond, inwards), -dot(beyond, normal)}), other});
    }
  }
  ensure(nearest.second != DraftEdges::kNone, "the result of a boolean is closed");
  half.twin = nearest.second;
  edges.halves[nearest.second].twin = at;
  return choices > 1;
}

// Each fan of faces round a vertex after its first gets a copy. Returns whether there were any.
bool copy_shared_vertices(std::vector<Vec3>& vertices, DraftEdges& edges) {
  const auto count = static_cast<std::uint32_t>(vertices.size());
  std::vector<bool> seen(edges.halves.size());
  for (std::uint32_t vertex = 0; vertex < count; ++vertex) {
    const std::span<const std::uint32_t> leaving = edges.leaving(vertex);
    // A fan has at least two faces.
    for (std::size_t first = 0; leaving.size() > 3 && first < leaving.size(); ++first) {
      if (seen[leaving[first]]) {
        continue;
      }
      const std::uint32_t copy = first == 0 ? vertex : static_cast<std::uint32_t>(vertices.size());
      if (first > 0) {
        vertices.push_back(vertices[vertex]);
      }
      for (std::uint32_t at = leaving[first]; !seen[at]; at = edges.halves[edges.halves[at].twin].next) {
        seen[at] = true;
        edges.halves[at].from = edges.halves[edges.halves[at].twin].to = copy;
      }
    }
  }
  return vertices.size() > count;
}

}  // namespace

void part_contacts(Draft& draft, DraftEdges& edges) {
  std::vector<std::uint32_t> crowded;
  for (std::uint32_t at = 0; at < edges.halves.size(); ++at) {
    if (edges.halves[at].twin == DraftEdges::kNone && pair_round_edge(draft, edges, at)) {
      crowded.push_back(at);
    }
  }
  std::vector<Vec3>& vertices = draft.solid.vertices;
  if (!copy_shared_vertices(vertices, edges) && crowded.empty()) {
    return;
  }
  // Parts that are joined at both ends of an edge share those vertices, so each gets one of its own between them.
  std::map<Arrow, int> uses;
  const auto ends = [&](std::uint32_t at) -> Arrow { return std::minmax(edges.halves[at].from, edges.halves[at].to); };
  std::ranges::for_each(crowded, [&](std::uint32_t at) { ++uses[ends(at)]; });
  std::map<std::uint32_t, std::uint32_t> middles;
  for (const std::uint32_t at : crowded) {
    if (uses[ends(at)] > 1) {
      middles[at] = middles[edges.halves[at].twin] = static_cast<std::uint32_t>(vertices.size());
      vertices.push_back(lerp(vertices[ends(at).first], vertices[ends(at).second], 0.5));
    }
  }
  rewrite_loops(draft.solid, [&](std::uint32_t at, std::uint32_t /*vertex*/, std::vector<std::uint32_t>& loop) {
    loop.push_back(edges.halves[at].from);
    if (const auto middle = middles.find(at); middle != middles.end()) {
      loop.push_back(middle->second);
    }
  });
}

}  // namespace croft::booleans
