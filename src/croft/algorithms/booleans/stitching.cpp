#include "croft/algorithms/booleans/stitching.hpp"

#include <bit>
#include <numeric>

#include "croft/algorithms/booleans/booleans.hpp"
#include "croft/algorithms/booleans/draft.hpp"
#include "croft/algorithms/booleans/shells.hpp"

namespace croft::booleans {
namespace {

using Layers = std::map<Finish, Surface::Layer>;

// Numbers the patches' vertices in the order that they are first met.
class Drafter {
 public:
  explicit Drafter(const Layers& layers) {
    std::size_t corners = 0;
    std::size_t faces = 0;
    for (const auto& [finish, layer] : layers) {
      faces += layer.patches.size();
      std::ranges::for_each(layer.patches, [&](const Patch& patch) { corners += patch.corners.size(); });
    }
    slots_.assign(std::bit_ceil(corners + 1), DraftEdges::kNone);
    lines.reserve(corners);
    points.reserve(corners / 3);
    draft.solid.vertices.reserve(corners / 3);
    draft.solid.faces.reserve(faces);
    draft.planes.reserve(faces);
    std::map<std::uint64_t, std::uint32_t> materials;
    for (const auto& [finish, layer] : layers) {
      const auto [material, is_new] = materials.try_emplace(finish.material, materials.size());
      if (is_new) {
        draft.solid.materials.push_back(layer.material);
      }
      for (const Patch& patch : layer.patches) {
        add_face(patch, finish.plane, material->second);
      }
    }
  }

  Draft draft;
  std::vector<GridPoint> points;     // For each vertex.
  std::vector<std::uint64_t> lines;  // For each half-edge.

 private:
  std::uint32_t vertex_at(const Patch::Corner& corner) {
    for (std::size_t probe = corner.hash;; ++probe) {
      std::uint32_t& slot = slots_[probe & (slots_.size() - 1)];
      if (slot == DraftEdges::kNone) {
        slot = static_cast<std::uint32_t>(points.size());
        points.push_back(corner.at);
        draft.solid.vertices.push_back(position_of(corner.at));
        return slot;
      }
      const GridPoint& known = points[slot];
      if (known[0] == corner.at[0] && known[1] == corner.at[1] && known[2] == corner.at[2]) {
        return slot;
      }
    }
  }

  void add_face(const Patch& patch, const Plane& plane, std::uint32_t material) {
    if (patch.pinched) {
      draft.rough.push_back(static_cast<std::uint32_t>(draft.planes.size()));
    }
    draft.planes.push_back(plane);
    Face& face = draft.solid.faces.emplace_back(Face{Loops(patch.loop_sizes.size()), material});
    const Patch::Corner* corner = patch.corners.data();
    for (std::size_t loop = 0; loop < face.loops.size(); ++loop) {
      face.loops[loop].resize(patch.loop_sizes[loop]);
      for (std::uint32_t& vertex : face.loops[loop]) {
        vertex = vertex_at(*corner);
        lines.push_back(corner++->line);
      }
    }
  }

  std::vector<std::uint32_t> slots_;
};

// Pairs the half-edges that have the same ends and line. Returns whether each had just one choice.
bool pair_alike(DraftEdges& edges, std::span<const std::uint64_t> lines) {
  bool plain = true;
  for (std::uint32_t at = 0; at < edges.halves.size(); ++at) {
    DraftEdges::Half& half = edges.halves[at];
    if (half.twin != DraftEdges::kNone) {
      continue;
    }
    int choices = 0;
    for (const std::uint32_t other : edges.leaving(half.to)) {
      DraftEdges::Half& back = edges.halves[other];
      choices += back.to == half.from ? 1 : 0;
      if (back.to == half.from && back.twin == half.twin && half.twin == DraftEdges::kNone &&
          lines[other] == lines[at]) {
        half.twin = other;
        back.twin = at;
      }
    }
    plain = plain && choices == 1 && half.twin != DraftEdges::kNone;
  }
  return plain;
}

// The edges that are left on one line still cancel, so they pair up once each is split at the ends of the others.
void close_t_junctions(Drafter& drafter, const DraftEdges& edges) {
  using Stop = std::pair<std::uint64_t, std::uint32_t>;
  const auto before = [&](const Stop& a, const Stop& b) {
    return a.first != b.first ? a.first < b.first
                              : precedes_on(a.first, drafter.points[a.second], drafter.points[b.second]);
  };
  std::vector<Stop> stops;
  for (std::size_t at = 0; at < edges.halves.size(); ++at) {
    if (edges.halves[at].twin == DraftEdges::kNone) {
      stops.emplace_back(drafter.lines[at], edges.halves[at].from);
      stops.emplace_back(drafter.lines[at], edges.halves[at].to);
    }
  }
  std::ranges::sort(stops, before);
  stops.erase(std::ranges::unique(stops).begin(), stops.end());
  rewrite_loops(drafter.draft.solid, [&](std::uint32_t at, std::uint32_t vertex, std::vector<std::uint32_t>& loop) {
    const DraftEdges::Half& half = edges.halves[at];
    loop.push_back(vertex);
    if (half.twin != DraftEdges::kNone) {
      return;
    }
    const auto first = std::ranges::lower_bound(stops, Stop{drafter.lines[at], half.from}, before);
    const auto last = std::ranges::lower_bound(stops, Stop{drafter.lines[at], half.to}, before);
    const int step = first < last ? 1 : -1;
    for (auto stop = first + step; stop != last; stop += step) {
      loop.push_back(stop->second);
      drafter.draft.rough.push_back(half.face);
    }
  });
}

// Also drops the vertices and materials that are no longer used.
Solid without_flakes(const Solid& solid) {
  std::vector<std::uint32_t> kept;
  for (const Shell& shell : shells_of(solid)) {
    // A flat pyramid's volume is a sixth of its area times its height.
    if (6 * std::abs(shell.volume) >= shell.area * kFlushDistance) {
      kept.insert(kept.end(), shell.faces.begin(), shell.faces.end());
    }
  }
  return solid_from_faces(solid, kept);
}

}  // namespace

DraftEdges::DraftEdges(const Solid& solid) : starts_(solid.vertices.size() + 2) {
  halves.reserve(3 * solid.vertices.size());
  for (std::uint32_t face = 0; face < solid.faces.size(); ++face) {
    for (const std::vector<std::uint32_t>& loop : solid.faces[face].loops) {
      const auto first = static_cast<std::uint32_t>(halves.size());
      for (std::uint32_t corner = 0; corner < loop.size(); ++corner) {
        const std::uint32_t next = corner + 1 == loop.size() ? 0 : corner + 1;
        halves.push_back({loop[corner], loop[next], first + next, face});
        ++starts_[loop[corner] + 2];
      }
    }
  }
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  by_vertex_.resize(halves.size());
  for (std::uint32_t half = 0; half < halves.size(); ++half) {
    by_vertex_[starts_[halves[half].from + 1]++] = half;
  }
}

Solid stitched(const Layers& layers) {
  Drafter drafter(layers);
  Draft& draft = drafter.draft;
  DraftEdges edges(draft.solid);
  const bool plain = pair_alike(edges, drafter.lines);
  if (plain && draft.rough.empty()) {
    part_contacts(draft, edges);
    return std::move(draft.solid);
  }
  close_t_junctions(drafter, edges);
  remove_slivers(draft);
  edges = DraftEdges(draft.solid);
  part_contacts(draft, edges);
  return without_flakes(draft.solid);
}

}  // namespace croft::booleans
