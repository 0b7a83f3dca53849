#include "croft/algorithms/mesh/prism.hpp"

#include <algorithm>
#include <numeric>

#include "croft/algorithms/mesh/mesh_builder.hpp"

namespace croft {
namespace {

double side_of_line(Vec2 from, Vec2 to, Vec2 place) { return cross(to - from, place - from); }

// Whether the way from a corner to the place starts inside the loop.
bool opens_towards(const Loop& loop, std::size_t corner, Vec2 place) {
  const Vec2 before = loop[(corner + loop.size() - 1) % loop.size()], after = loop[(corner + 1) % loop.size()];
  const bool first = side_of_line(before, loop[corner], place) > 0;
  const bool second = side_of_line(loop[corner], after, place) > 0;
  return side_of_line(before, loop[corner], after) >= 0 ? first && second : first || second;
}

bool is_crossed(const Loop& loop, Vec2 a, Vec2 b) {
  for (std::size_t edge = 0; edge < loop.size(); ++edge) {
    const Vec2 c = loop[edge], d = loop[(edge + 1) % loop.size()];
    if (side_of_line(a, b, c) * side_of_line(a, b, d) < 0 && side_of_line(c, d, a) * side_of_line(c, d, b) < 0) {
      return true;
    }
  }
  return false;
}

// One loop, with a cut to each hole. They are joined from the east, so that no later one is in the way of a cut.
Loop with_holes_joined(const Polygon& polygon) {
  Polygon holes(polygon.begin() + 1, polygon.end());
  for (Loop& hole : holes) {
    std::ranges::rotate(hole, std::ranges::max_element(hole, {}, &Vec2::x));
  }
  std::ranges::stable_sort(holes, {}, [](const Loop& hole) { return -hole[0].x; });
  Loop loop = polygon[0];
  for (Loop& hole : holes) {
    const Vec2 start = hole[0];
    std::vector<std::size_t> corners(loop.size());
    std::iota(corners.begin(), corners.end(), 0);
    std::ranges::stable_sort(corners, {}, [&](std::size_t at) { return dot(loop[at] - start, loop[at] - start); });
    const auto seen = std::ranges::find_if(corners, [&](std::size_t at) {
      return loop[at].x >= start.x && opens_towards(loop, at, loop[at] == start ? hole[1] : start) &&
             !is_crossed(loop, start, loop[at]);
    });
    const std::size_t corner = seen != corners.end() ? *seen : corners[0];
    hole.insert(hole.end(), {start, loop[corner]});
    loop.insert(loop.begin() + static_cast<std::ptrdiff_t>(corner) + 1, hole.begin(), hole.end());
  }
  return loop;
}

// By cutting off ears: corners whose triangle holds no other place. The loop may touch itself.
std::vector<std::array<Vec2, 3>> filled(Loop loop) {
  std::vector<std::array<Vec2, 3>> triangles;
  for (std::size_t at = 0, refused = 0; loop.size() >= 3; at = (at + 1) % loop.size()) {
    const Vec2 a = loop[(at + loop.size() - 1) % loop.size()], b = loop[at], c = loop[(at + 1) % loop.size()];
    const auto is_within = [&](Vec2 place) {
      return side_of_line(c, a, place) >= 0 && side_of_line(a, b, place) >= 0 && side_of_line(b, c, place) >= 0 &&
             place != a && place != b && place != c;
    };
    const bool is_empty = a == b || b == c || c == a;
    // After a whole round with no ear, what is left has no area, and is filled only to keep the mesh closed.
    if (is_empty || (side_of_line(a, b, c) > 0 && std::ranges::none_of(loop, is_within)) || ++refused > loop.size()) {
      triangles.push_back({a, b, c});
      loop.erase(loop.begin() + static_cast<std::ptrdiff_t>(at));
      // A spike is undone from its tip, before anything is cut from its sides.
      at = is_empty ? at + 2 * loop.size() - 2 : at;
      refused = 0;
    }
  }
  return triangles;
}

}  // namespace

Mesh prism_of(const Polygon& polygon, Range heights) {
  MeshBuilder builder({Material{}});
  const auto low = [&](Vec2 place) { return Corner{{place.x, place.y, heights.low}}; };
  const auto high = [&](Vec2 place) { return Corner{{place.x, place.y, heights.high}}; };
  for (const auto& [a, b, c] : filled(with_holes_joined(polygon))) {
    builder.add_polygon(std::array{high(a), high(b), high(c)});
    builder.add_polygon(std::array{low(c), low(b), low(a)});
  }
  for (const Loop& loop : polygon) {
    for (std::size_t edge = 0; edge < loop.size(); ++edge) {
      const Vec2 from = loop[edge], to = loop[(edge + 1) % loop.size()];
      builder.add_polygon(std::array{low(from), low(to), high(to), high(from)});
    }
  }
  Mesh mesh = builder.finish();
  mesh.normals.clear();
  mesh.uvs.clear();
  return mesh;
}

}  // namespace croft
