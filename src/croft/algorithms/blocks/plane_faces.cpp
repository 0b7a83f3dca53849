#include "croft/algorithms/blocks/plane_faces.hpp"

#include <algorithm>

#include "croft/algorithms/blocks/face_filling.hpp"
#include "croft/algorithms/blocks/solid_measures.hpp"
#include "croft/core/maths.hpp"

namespace croft::blocks {
namespace {

using PlaneEdge = std::array<std::uint32_t, 2>;
using PlaneLoop = std::vector<std::uint32_t>;

// At a fork it takes the way furthest to the left, and so keeps to one face.
std::vector<PlaneLoop> loops_along(const Solid& solid, const std::vector<PlaneEdge>& edges, const FaceAxes& axes) {
  const auto heading = [&](std::size_t edge) {
    return axes.place(solid.vertices[edges[edge][1]] - solid.vertices[edges[edge][0]]);
  };
  std::vector<PlaneLoop> loops;
  std::vector<bool> walked(edges.size());
  for (std::size_t first = 0; first < edges.size(); ++first) {
    PlaneLoop loop;
    for (std::size_t edge = first; !walked[edge];) {
      walked[edge] = true;
      loop.push_back(edges[edge][0]);
      const auto [from, to] = edges[edge];
      const Vec2 arriving = heading(edge);
      double leftmost = -kInfinity;
      for (std::size_t other = std::ranges::lower_bound(edges, PlaneEdge{to, 0}) - edges.begin();
           other < edges.size() && edges[other][0] == to; ++other) {
        const double turn = edges[other][1] == from
                                ? -kPi
                                : maths::atan2(cross(arriving, heading(other)), dot(arriving, heading(other)));
        if ((!walked[other] || other == first) && turn > leftmost) {
          leftmost = turn;
          edge = other;
        }
      }
    }
    if (!loop.empty()) {
      loops.push_back(std::move(loop));
    }
  }
  return loops;
}

bool loop_holds(const Solid& solid, const PlaneLoop& loop, const FaceAxes& axes, Vec3 place) {
  bool inside = false;
  for (std::size_t at = 0; at < loop.size(); ++at) {
    const Vec2 from = axes.place(solid.vertices[loop[at]] - place);
    const Vec2 to = axes.place(solid.vertices[loop[(at + 1) % loop.size()]] - place);
    inside ^= (from.y > 0) != (to.y > 0) && (cross(from, to) > 0) == (to.y > 0);
  }
  return inside;
}

}  // namespace

std::vector<Face> faces_within(const Solid& solid, std::vector<PlaneEdge> edges, Vec3 normal, std::uint32_t material) {
  std::ranges::sort(edges);
  const FaceAxes axes(normal);
  std::vector<Face> faces, holes;
  std::vector<double> areas;
  for (PlaneLoop& loop : loops_along(solid, edges, axes)) {
    Face face{{std::move(loop)}, material};
    const double area = dot(area_vector(solid, face), normal);
    (area >= 0 ? faces : holes).push_back(std::move(face));
    areas.resize(faces.size(), area);
  }
  for (const Face& hole : holes) {
    const PlaneLoop& loop = hole.loops[0];
    const Vec3 place = lerp(solid.vertices[loop[0]], solid.vertices[loop[1]], 0.5);
    std::size_t smallest = faces.size();
    for (std::size_t face = 0; face < areas.size(); ++face) {
      if ((smallest == faces.size() || areas[face] < areas[smallest]) &&
          loop_holds(solid, faces[face].loops[0], axes, place)) {
        smallest = face;
      }
    }
    // A hole in nothing is kept, for the validator to find.
    (smallest < faces.size() ? faces[smallest] : faces.emplace_back()).loops.push_back(loop);
  }
  return faces;
}

}  // namespace croft::blocks
