#include "croft/algorithms/blocks/solid_meshes.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "croft/algorithms/blocks/face_filling.hpp"
#include "croft/algorithms/blocks/half_edges.hpp"
#include "croft/algorithms/blocks/solid_measures.hpp"
#include "croft/algorithms/blocks/solid_triangles.hpp"
#include "croft/algorithms/blocks/triangle_links.hpp"

namespace croft {
namespace {

using blocks::TriangleLinks;

// Well under the tolerance, so that a merged face still counts as flat.
constexpr Metres kMergedFlatness = kSolidTolerance / 8;

// Each patch grows from its largest triangle, and is measured against that one's plane alone, so errors do not add up.
// A triangle that is to stay `apart` takes in only those with no area.
std::vector<std::uint32_t> flat_patches(const TriangleLinks& links, const std::vector<bool>& apart) {
  std::vector<std::pair<double, std::uint32_t>> order;
  order.reserve(links.materials.size());
  for (std::uint32_t index = 0; index < links.materials.size(); ++index) {
    order.emplace_back(-area_of(links.triangle(index)), index);
  }
  std::ranges::sort(order);
  std::vector<std::uint32_t> patches(order.size(), HalfEdges::kNone), waiting;
  for (const auto& [area, seed] : order) {
    if (patches[seed] != HalfEdges::kNone) {
      continue;
    }
    const Vec3 normal = normal_of(links.triangle(seed)), origin = links.triangle(seed)[0];
    const auto belongs = [&, material = links.materials[seed], alone = apart[seed]](std::uint32_t index) {
      const Triangle triangle = links.triangle(index);
      const auto is_near = [&](Vec3 corner) { return std::abs(dot(corner - origin, normal)) <= kMergedFlatness; };
      const bool is_line = area_of(triangle) <= 1e-9 * length(bounds_of(triangle).size());
      return std::ranges::all_of(triangle, is_near) &&
             (is_line || (!alone && !apart[index] && links.materials[index] == material &&
                          dot(normal_of(triangle), normal) > 0.5));
    };
    patches[seed] = seed;
    for (waiting = {seed}; !waiting.empty();) {
      const std::uint32_t first = 3 * waiting.back();
      waiting.pop_back();
      for (std::uint32_t side = first; side < first + 3; ++side) {
        if (const std::uint32_t other = links.twins[side] / 3; patches[other] == HalfEdges::kNone && belongs(other)) {
          patches[other] = seed;
          waiting.push_back(other);
        }
      }
    }
  }
  return patches;
}

// The borders of the patches; `faces` is given the face of each. Where a solid touches itself along an edge, the two
// edges there may have the same ends: the later one is then given a vertex in its middle.
Solid faces_around(const TriangleLinks& links, const std::vector<std::uint32_t>& patches,
                   std::vector<std::uint32_t>& faces) {
  Solid solid{links.vertices};
  const auto is_border = [&](std::uint32_t side) { return patches[side / 3] != patches[links.twins[side] / 3]; };
  std::vector<std::pair<std::uint64_t, std::uint32_t>> borders;
  for (std::uint32_t side = 0; side < links.corners.size(); ++side) {
    if (const std::uint32_t to = links.corners[links.twins[side]]; links.corners[side] < to && is_border(side)) {
      borders.emplace_back(std::uint64_t{links.corners[side]} << 32 | to, side);
    }
  }
  std::ranges::sort(borders);
  std::vector<std::uint32_t> middles(links.corners.size(), HalfEdges::kNone);
  faces.assign(patches.size(), HalfEdges::kNone);
  for (std::size_t at = 1; at < borders.size(); ++at) {
    if (const std::uint32_t side = borders[at].second; borders[at].first == borders[at - 1].first) {
      middles[side] = middles[links.twins[side]] = solid.vertices.size();
      solid.vertices.push_back(
          lerp(links.vertices[links.corners[side]], links.vertices[links.corners[links.twins[side]]], 0.5));
    }
  }
  std::vector<bool> walked(links.corners.size());
  for (std::uint32_t first = 0; first < walked.size(); ++first) {
    if (walked[first] || !is_border(first)) {
      continue;
    }
    std::uint32_t& face = faces[patches[first / 3]];
    if (face == HalfEdges::kNone) {
      face = solid.faces.size();
      solid.faces.push_back({.material = links.materials[patches[first / 3]]});
    }
    std::vector<std::uint32_t>& loop = solid.faces[face].loops.emplace_back();
    for (std::uint32_t side = first; !walked[side];) {
      walked[side] = true;
      loop.push_back(links.corners[side]);
      if (middles[side] != HalfEdges::kNone) {
        loop.push_back(middles[side]);
      }
      for (side = TriangleLinks::next(side); !is_border(side);) {
        side = TriangleLinks::next(links.twins[side]);
      }
    }
  }
  return solid;
}

// Those in the middle of a straight edge between two faces.
void drop_idle_vertices(Solid& solid) {
  const HalfEdges edges(solid);
  std::vector<bool> idle(solid.vertices.size());
  std::set<std::pair<std::uint32_t, std::uint32_t>> made;
  const auto is_plain = [&](std::uint32_t vertex) { return edges.leaving(vertex).size() == 2; };
  const auto is_on_line = [&](std::uint32_t vertex, std::uint32_t from, std::uint32_t to) {
    const Vec3 line = solid.vertices[to] - solid.vertices[from], offset = solid.vertices[vertex] - solid.vertices[from];
    return length(cross(line, offset)) <= kMergedFlatness * length(line) && dot(line, offset) > 0 &&
           dot(line, line - offset) > 0;
  };
  const auto is_straight = [&](std::uint32_t edge) {
    return is_plain(edges.from(edge)) && is_on_line(edges.from(edge), edges.from(edges.previous(edge)), edges.to(edge));
  };
  for (std::uint32_t first = 0; first < edges.size(); ++first) {
    if (is_straight(first) || !is_straight(edges.next(first))) {
      continue;
    }
    std::vector<std::uint32_t> run;
    std::uint32_t last = edges.next(first);
    for (; is_straight(last); last = edges.next(last)) {
      run.push_back(edges.from(last));
    }
    const std::uint32_t from = edges.from(first), to = edges.from(last);
    if (from < to && edges.between(from, to) == HalfEdges::kNone &&
        std::ranges::all_of(
            run, [&](std::uint32_t vertex) { return is_on_line(vertex, from, to); }) &&
        made.emplace(from, to).second) {
      std::ranges::for_each(run, [&](std::uint32_t vertex) { idle[vertex] = true; });
    }
  }
  for (Face& face : solid.faces) {
    for (auto& loop : face.loops) {
      std::erase_if(loop, [&](std::uint32_t vertex) { return idle[vertex]; });
    }
  }
}

void put_outline_first(const Solid& solid, Face& face) {
  if (face.loops.size() > 1) {
    const Vec3 area = area_vector(solid, face);
    const auto size = [&](const auto& loop) { return dot(area_vector(solid, {{loop}}), area); };
    std::swap(face.loops[0], *std::ranges::max_element(face.loops, {}, size));
  }
}

// Where a patch all but touches itself, flattening it can make its border cross.
bool is_tangled(const Solid& solid, const Face& face) {
  if (face.loops.size() == 1 && face.loops[0].size() <= 4) {
    return false;
  }
  constexpr double kNoArea = 1e-9;
  const Vec3 normal = normal_of(solid, face);
  std::vector<std::uint32_t> corners;
  fill_face(solid, face, corners);
  for (std::size_t at = 0; at < corners.size(); at += 3) {
    const Vec3 first = solid.vertices[corners[at]];
    if (dot(cross(solid.vertices[corners[at + 1]] - first, solid.vertices[corners[at + 2]] - first), normal) <
        -kNoArea) {
      return true;
    }
  }
  return std::any_of(face.loops.begin() + 1, face.loops.end(),
                     [&](const auto& hole) { return dot(area_vector(solid, {{hole}}), normal) >= 0; });
}

}  // namespace

Mesh mesh_of(const Solid& solid) {
  // Whole multiples of this are taken off texture coordinates, which would be coarse as floats far from the origin.
  constexpr Metres kRepeat = 240;
  SolidTriangles all = triangles_of(solid);
  Mesh mesh{.positions = std::move(all.positions), .corners = std::move(all.corners), .materials = solid.materials};
  if (mesh.materials.empty()) {
    mesh.materials.push_back({.name = "plain", .color = {0.5, 0.5, 0.5, 1}});
  }
  mesh.uvs.reserve(mesh.corners.size());
  for (auto run = all.faces.begin(); run != all.faces.end();) {
    const Face& face = solid.faces[*run];
    run = std::find_if(run, all.faces.end(), [own = *run](std::uint32_t other) { return other != own; });
    mesh.face_materials.resize(run - all.faces.begin(), face.material);
    const FaceAxes axes(normal_of(solid, face));
    const Vec2 first = axes.place(solid.vertices[face.loops[0][0]]);
    const Vec2 origin = Vec2{std::round(first.x / kRepeat), std::round(first.y / kRepeat)} * kRepeat;
    for (std::size_t corner = mesh.uvs.size(); corner < 3 * mesh.face_materials.size(); ++corner) {
      const Vec2 place = axes.place(mesh.positions[mesh.corners[corner]]) - origin;
      // A picture's rows run downwards.
      mesh.uvs.push_back({static_cast<float>(place.x) + 0.0F, 0.0F - static_cast<float>(place.y)});
    }
  }
  return mesh;
}

Solid solid_of(const Mesh& mesh) {
  const TriangleLinks links(mesh);
  std::vector<bool> apart(links.materials.size());
  for (;;) {
    const std::vector<std::uint32_t> patches = flat_patches(links, apart);
    std::vector<std::uint32_t> faces;
    Solid solid = faces_around(links, patches, faces);
    drop_idle_vertices(solid);
    std::vector<bool> tangled;
    for (Face& face : solid.faces) {
      put_outline_first(solid, face);
      tangled.push_back(is_tangled(solid, face));
    }
    bool is_settled = true;
    for (std::size_t triangle = 0; triangle < apart.size(); ++triangle) {
      if (const std::uint32_t face = faces[patches[triangle]];
          face != HalfEdges::kNone && tangled[face] && !apart[triangle]) {
        apart[triangle] = true;
        is_settled = false;
      }
    }
    if (is_settled) {
      drop_unused_vertices(solid);
      solid.materials = mesh.materials;
      return solid;
    }
  }
}

}  // namespace croft
