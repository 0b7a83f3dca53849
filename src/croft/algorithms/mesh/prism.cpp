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
      return (loop[at].x > start.x || loop[at] == start) &&
             opens_towards(loop, at, loop[at] == start ? hole[1] : start) && !is_crossed(loop, start, loop[at]);
    });
    const std::size_t corner = seen != corners.end() ? *seen : corners[0];
    hole.insert(hole.end(), {start, loop[corner]});
    loop.insert(loop.begin() + static_cast<std::ptrdiff_t>(corner) + 1, hole.begin(), hole.end());
  }
  return loop;
}

using PlanTriangle = std::array<Vec2, 3>;

PlanTriangle corner_triangle(const Loop& loop, std::size_t at) {
  return {loop[(at + loop.size() - 1) % loop.size()], loop[at], loop[(at + 1) % loop.size()]};
}

// Where the loop stands still or doubles back.
bool is_spike(const PlanTriangle& corner) {
  const auto& [a, b, c] = corner;
  return side_of_line(a, b, c) == 0 && dot(a - b, c - b) >= 0;
}

// Whether the triangle holds no other corner, and no edge leads into it from where the loop touches itself.
bool is_ear(const Loop& loop, const PlanTriangle& ear) {
  const auto side = [&](std::size_t edge, Vec2 place) {
    return side_of_line(ear[edge % 3], ear[(edge + 1) % 3], place);
  };
  if (side(0, ear[2]) <= 0) {
    return false;
  }
  for (std::size_t at = 0; at < loop.size(); ++at) {
    if (side(2, loop[at]) < 0 || side(0, loop[at]) < 0 || side(1, loop[at]) < 0) {
      continue;
    }
    const auto shared = static_cast<std::size_t>(std::ranges::find(ear, loop[at]) - ear.begin());
    const auto enters = [&](Vec2 place) { return side(shared, place) > 0 && side(shared + 2, place) > 0; };
    if (shared == 3 || std::ranges::any_of(corner_triangle(loop, at), enters)) {
      return false;
    }
  }
  return true;
}

// By cutting off ears.
std::vector<PlanTriangle> filled(Loop loop) {
  std::vector<PlanTriangle> triangles;
  const auto cut = [&](std::size_t at) {
    triangles.push_back(corner_triangle(loop, at));
    loop.erase(loop.begin() + static_cast<std::ptrdiff_t>(at));
  };
  // Those among so many corners, and any that this leaves. An ear must never be cut from the side of one.
  const auto cut_spikes = [&](std::size_t at, std::size_t count) {
    for (; count > 0 && loop.size() >= 3; --count, ++at) {
      if (at %= loop.size(); is_spike(corner_triangle(loop, at))) {
        cut(at);
        at += loop.size() - 2;
        count += 2;
      }
    }
  };
  cut_spikes(0, loop.size());
  for (std::size_t at = 0, refused = 0; loop.size() >= 3; at = (at + 1) % loop.size()) {
    // After a whole round with no ear, what is left has no area, and is filled only to keep the mesh closed.
    if (is_ear(loop, corner_triangle(loop, at)) || ++refused > loop.size()) {
      cut(at);
      cut_spikes(at + loop.size() - 1, 2);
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
