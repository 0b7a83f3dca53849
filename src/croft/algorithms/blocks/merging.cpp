#include <algorithm>
#include <map>

#include "croft/algorithms/blocks/edit_steps.hpp"
#include "croft/algorithms/curves/box_tree.hpp"
#include "croft/core/error.hpp"

namespace croft {
namespace {

using VertexLoop = std::vector<std::uint32_t>;

// Takes out where a loop stands still, or goes out and straight back.
void tighten(VertexLoop& loop) {
  for (std::size_t at = 0, sound = 0; loop.size() >= 3 && sound < loop.size();) {
    at %= loop.size();
    const std::size_t next = (at + 1) % loop.size();
    if (loop[at] == loop[next] || loop[at] == loop[(at + 2) % loop.size()]) {
      loop.erase(loop.begin() + static_cast<std::ptrdiff_t>(next));
      sound = 0;
    } else {
      ++at;
      ++sound;
    }
  }
}

// Two faces on the same vertices, back to back, enclose nothing.
void drop_fins(std::vector<Face>& faces) {
  const auto from_least = [](VertexLoop loop) {
    std::ranges::rotate(loop, std::ranges::min_element(loop));
    return loop;
  };
  std::map<VertexLoop, Face*> seen;
  for (Face& face : faces) {
    if (face.loops.size() == 1) {
      if (auto other = seen.extract(from_least({face.loops[0].rbegin(), face.loops[0].rend()}))) {
        other.mapped()->loops.clear();
        face.loops.clear();
      } else {
        seen[from_least(face.loops[0])] = &face;
      }
    }
  }
  std::erase_if(faces, [](const Face& face) { return face.loops.empty(); });
}

Solid with_vertices_replaced(Solid solid, const std::vector<std::uint32_t>& by) {
  for_each_corner(solid, [&](std::uint32_t& corner) { corner = by[corner]; });
  for (Face& face : solid.faces) {
    std::ranges::for_each(face.loops, tighten);
    const bool is_gone = face.loops[0].size() < 3;
    std::erase_if(face.loops, [&](const VertexLoop& loop) { return is_gone || loop.size() < 3; });
  }
  drop_fins(solid.faces);
  drop_unused_vertices(solid);
  return solid;
}

std::vector<std::uint32_t> own_numbers(const Solid& solid) { return vertices_of(solid, {}); }

}  // namespace

Solid merge_parts(const Solid& solid, const Selection& selection) {
  const std::vector<std::uint32_t> vertices = vertices_of(solid, selection);
  if (selection.empty() || vertices.size() < 2) {
    throw Error("there is nothing to merge; choose two vertices or more, or give a distance");
  }
  std::vector<std::uint32_t> by = own_numbers(solid);
  Vec3 sum;
  for (const std::uint32_t vertex : vertices) {
    by[vertex] = vertices[0];
    sum = sum + solid.vertices[vertex];
  }
  Solid edited = solid;
  edited.vertices[vertices[0]] = to_micrometres(sum * (1.0 / static_cast<double>(vertices.size())));
  return blocks::checked_edit(with_vertices_replaced(std::move(edited), by), solid, "merge vertices that edges join");
}

Solid merge_nearby(const Solid& solid, const Selection& selection, Metres distance) {
  const std::vector<std::uint32_t> vertices = vertices_of(solid, selection);
  std::vector<BoxTree::Bounds> places(vertices.size());
  std::ranges::transform(vertices, places.begin(), [&](std::uint32_t vertex) {
    return BoxTree::Bounds{{solid.vertices[vertex], solid.vertices[vertex]}, distance};
  });
  const BoxTree tree(places);
  std::vector<std::uint32_t> by = own_numbers(solid);
  for (const std::uint32_t vertex : vertices) {
    if (const Vec3 place = solid.vertices[vertex]; by[vertex] == vertex) {
      tree.near(plan_of({place, place}), [&](std::uint32_t found) {
        const std::uint32_t other = vertices[found];
        by[other] = other > vertex && by[other] == other && length(solid.vertices[other] - place) <= distance
                        ? vertex
                        : by[other];
      });
    }
  }
  return blocks::checked_edit(with_vertices_replaced(solid, by), solid, "give a smaller distance");
}

}  // namespace croft
