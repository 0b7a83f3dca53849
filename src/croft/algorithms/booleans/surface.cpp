#include "croft/algorithms/booleans/surface.hpp"

#include <tuple>

#include "croft/algorithms/booleans/booleans.hpp"
#include "croft/algorithms/booleans/stitching.hpp"
#include "croft/core/hash.hpp"

namespace croft::booleans {
namespace {

std::vector<Patch> patches_of(std::span<const Edge> pieces, const Plane& plane) {
  std::vector<Edge> edges = net_edges(pieces);
  std::ranges::sort(edges, {}, [](const Edge& edge) { return std::tie(edge.from, edge.to, edge.line); });
  // A vertex is known by the first edge that leaves it.
  const auto vertex_at = [&](const GridPoint& point) {
    return static_cast<std::uint32_t>(std::ranges::lower_bound(edges, point, {}, &Edge::from) - edges.begin());
  };
  std::vector<Arrow> arrows;
  std::vector<Vec3> vertices;
  for (std::uint32_t at = 0; at < edges.size(); ++at) {
    arrows.emplace_back(at > 0 && edges[at].from == edges[at - 1].from ? arrows.back().first : at,
                        vertex_at(edges[at].to));
    vertices.push_back(position_of(edges[at].from));
  }
  std::vector<Patch> patches;
  for (Loops& loops : trace_faces(arrows, vertices, plane)) {
    Patch& patch = patches.emplace_back();
    for (std::vector<std::uint32_t>& loop : loops) {
      patch.loop_sizes.push_back(static_cast<std::uint32_t>(loop.size()));
      for (std::uint32_t& corner : loop) {
        const GridPoint& at = edges[corner].from;
        patch.corners.push_back({at, edges[corner].line, hash_square(mix(at[0]), at[1], at[2])});
        patch.box.include(vertices[corner]);
        // Two lines less than a nanometre apart may leave an edge that is run both ways.
        patch.pinched =
            patch.pinched || std::ranges::binary_search(arrows, Arrow{arrows[corner].second, arrows[corner].first});
        corner = arrows[corner].first;
      }
    }
    find_pinches(loops, vertices, [&](std::uint32_t, Arrow) { patch.pinched = true; });
  }
  return patches;
}

// Moves the outlines of the patches that touch the box to `edges`.
void dissolve(std::vector<Patch>& patches, const Box& box, std::vector<Edge>& edges) {
  const auto touched = [&](const Patch& patch) { return touch(patch.box, box); };
  for (const Patch& patch : patches) {
    std::span<const Patch::Corner> rest = patch.corners;
    for (std::size_t loop = 0; touched(patch) && loop < patch.loop_sizes.size(); ++loop) {
      const std::size_t size = patch.loop_sizes[loop];
      for (std::size_t corner = 0; corner < size; ++corner) {
        edges.push_back({rest[corner].line, rest[corner].at, rest[corner + 1 == size ? 0 : corner + 1].at});
      }
      rest = rest.subspan(size);
    }
  }
  std::erase_if(patches, touched);
}

bool comes_first(const Patch& a, const Patch& b) {
  return std::tie(a.corners[0].at, a.corners[1].at) < std::tie(b.corners[0].at, b.corners[1].at);
}

void apply_changes(Surface::Layer& layer, const Plane& plane) {
  std::vector<Edge> edges = std::exchange(layer.changes, {});
  std::vector<Patch>& patches = layer.patches;
  if (!patches.empty()) {
    edges = net_edges(edges);
    if (edges.empty()) {
      return;
    }
    Box changed;
    std::ranges::for_each(edges, [&](const Edge& edge) { changed.include(position_of(edge.from)); });
    // How specks are joined up can depend on what they are traced with, so a layer with any is traced whole.
    if (std::ranges::none_of(patches, &Patch::pinched)) {
      dissolve(patches, grown(changed, kFlushDistance), edges);
      if (std::vector<Patch> traced = patches_of(edges, plane); std::ranges::none_of(traced, &Patch::pinched)) {
        const auto kept = std::ssize(patches);
        std::ranges::stable_sort(traced, comes_first);
        std::ranges::move(traced, std::back_inserter(patches));
        std::ranges::inplace_merge(patches, patches.begin() + kept, comes_first);
        return;
      }
    }
    dissolve(patches, grown({{}, {}}, kInfinity), edges);
  }
  patches = patches_of(edges, plane);
  std::ranges::stable_sort(patches, comes_first);
}

}  // namespace

void Surface::add(const Finish& finish, const Material& material, std::span<const Edge> edges) {
  if (edges.empty()) {
    return;
  }
  const auto [layer, is_new] = layers_.try_emplace(finish);
  if (is_new) {
    layer->second.material = material;
  }
  layer->second.changes.insert(layer->second.changes.end(), edges.begin(), edges.end());
  ++layer->second.shares;
}

void Surface::remove(const Finish& finish, std::span<const Edge> edges) {
  if (edges.empty()) {
    return;
  }
  std::vector<Edge>& changes = layers_.at(finish).changes;
  for (const Edge& edge : edges) {
    changes.push_back({edge.line, edge.to, edge.from});
  }
  --layers_.at(finish).shares;
}

Solid Surface::solid() {
  std::erase_if(layers_, [](const auto& entry) { return entry.second.shares == 0; });
  for (auto& [finish, layer] : layers_) {
    if (!layer.changes.empty()) {
      apply_changes(layer, finish.plane);
    }
  }
  return stitched(layers_);
}

}  // namespace croft::booleans
