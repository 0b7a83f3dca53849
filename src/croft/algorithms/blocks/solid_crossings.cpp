#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "croft/algorithms/blocks/face_filling.hpp"
#include "croft/algorithms/blocks/solid_defects.hpp"
#include "croft/algorithms/blocks/solid_measures.hpp"
#include "croft/algorithms/curves/box_tree.hpp"
#include "croft/algorithms/mesh/triangle_queries.hpp"

namespace croft {
namespace {

struct Facet {
  Triangle corners;
  Vec3 normal;
  std::size_t face = 0;
  /// Too thin to have a plane that can be trusted.
  bool is_sliver = false;

  Vec3 middle() const { return (corners[0] + corners[1] + corners[2]) * (1.0 / 3); }
};

// Relative to the solid's first vertex.
std::vector<Facet> facets_of(const Solid& solid, Metres slack) {
  std::vector<Facet> facets;
  std::vector<std::uint32_t> corners;
  for (std::size_t face = 0; face < solid.faces.size(); ++face) {
    corners.clear();
    fill_face(solid, solid.faces[face], corners);
    for (std::size_t at = 0; at < corners.size(); at += 3) {
      const auto corner = [&](std::size_t step) { return solid.vertices[corners[at + step]] - solid.vertices[0]; };
      const Triangle made{corner(0), corner(1), corner(2)};
      const double longest =
          std::max({length(made[1] - made[0]), length(made[2] - made[1]), length(made[0] - made[2])});
      facets.push_back({made, normal_of(made), face, 2 * area_of(made) <= slack * longest});
    }
  }
  return facets;
}

Range extent_along(const Triangle& triangle, Vec3 way, Vec3 origin) {
  const auto [low, high] =
      std::minmax({dot(triangle[0] - origin, way), dot(triangle[1] - origin, way), dot(triangle[2] - origin, way)});
  return {low, high};
}

double shared_length(Range a, Range b) { return std::min(a.high, b.high) - std::max(a.low, b.low); }

bool overlap_in_plane(const Triangle& a, const Triangle& b, Vec3 normal, Metres slack) {
  return std::ranges::all_of(std::array{&a, &b}, [&](const Triangle* triangle) {
    return std::ranges::all_of(std::array{0, 1, 2}, [&](int at) {
      const Vec3 way = normalized(cross((*triangle)[(at + 1) % 3] - (*triangle)[at], normal));
      return shared_length(extent_along(a, way, a[0]), extent_along(b, way, a[0])) > slack;
    });
  });
}

// The ends of the line in which a triangle passes through another's plane, in their order along `way`.
std::array<Vec3, 2> passage_through(const Triangle& triangle, const Facet& plane, Vec3 way) {
  std::array<Vec3, 2> ends;
  for (std::size_t at = 0, found = 0; at < 3; ++at) {
    const Vec3 from = triangle[at], to = triangle[(at + 1) % 3];
    const double start = dot(from - plane.corners[0], plane.normal), end = dot(to - plane.corners[0], plane.normal);
    if ((start > 0) != (end > 0)) {
      ends[found++ % 2] = lerp(from, to, start / (start - end));
    }
  }
  return dot(ends[1] - ends[0], way) < 0 ? std::array{ends[1], ends[0]} : ends;
}

std::optional<SolidDefect> clash_between(const Facet& a, const Facet& b, FaceContact contact, Metres slack) {
  const Range over_a = extent_along(b.corners, a.normal, a.corners[0]);
  const Range over_b = extent_along(a.corners, b.normal, b.corners[0]);
  const auto lies_in = [&](Range over) { return std::max(-over.low, over.high) <= slack; };
  const auto straddles = [&](Range over) { return std::min(-over.low, over.high) > slack; };
  const auto defect = [&](std::string_view what, Vec3 place) {
    return SolidDefect{a.face == b.face ? fmt::format("the outline of face {} crosses itself", a.face)
                                        : fmt::format("it {} itself: faces {} and {} meet", what, a.face, b.face),
                       place, a.face};
  };
  if (lies_in(over_a) || lies_in(over_b)) {
    const bool opposed = dot(a.normal, b.normal) < 0;
    if ((!opposed || contact == FaceContact::refused || a.face == b.face) &&
        overlap_in_plane(a.corners, b.corners, lies_in(over_a) ? a.normal : b.normal, slack)) {
      return defect(opposed ? "lies against" : "crosses", (area_of(a.corners) < area_of(b.corners) ? a : b).middle());
    }
  } else if (straddles(over_a) && straddles(over_b)) {
    const Vec3 way = normalized(cross(a.normal, b.normal));
    const auto first = passage_through(a.corners, b, way), second = passage_through(b.corners, a, way);
    const Vec3 start = dot(first[0] - second[0], way) > 0 ? first[0] : second[0];
    const Vec3 end = dot(first[1] - second[1], way) < 0 ? first[1] : second[1];
    if (dot(end - start, way) > slack) {
      return defect("crosses", lerp(start, end, 0.5));
    }
  }
  return std::nullopt;
}

class CrossingSearch {
 public:
  CrossingSearch(const Solid& solid, Metres slack) : slack_(slack), facets_(facets_of(solid, slack)) {
    for (const Facet& facet : facets_) {
      boxes_.push_back({bounds_of(facet.corners)});
    }
    tree_ = BoxTree(boxes_);
  }

  std::optional<SolidDefect> first_clash(FaceContact contact) const {
    std::optional<SolidDefect> found;
    for (std::uint32_t index = 0; index < facets_.size() && !found; ++index) {
      if (!facets_[index].is_sliver) {
        near(grown(boxes_[index].box, slack_), [&](std::uint32_t other) {
          if (!found && other > index && !facets_[other].is_sliver) {
            found = clash_between(facets_[index], facets_[other], contact, slack_);
          }
        });
      }
    }
    return found;
  }

  // Finds what no two triangles show: a part wholly inside another, or one that enters just along edges.
  std::optional<SolidDefect> first_wrong_side() const {
    for (const Facet& facet : facets_) {
      const Vec3 step = facet.normal * (2 * slack_);
      if (!facet.is_sliver && winding_at(facet.middle() - step) > 1) {
        return SolidDefect{fmt::format("it crosses itself: face {} is inside it", facet.face), facet.middle(),
                           facet.face};
      }
      if (!facet.is_sliver && winding_at(facet.middle() + step) < 0) {
        return SolidDefect{fmt::format("a part of it is inside out, with face {}", facet.face), facet.middle(),
                           facet.face};
      }
    }
    return std::nullopt;
  }

 private:
  template <class See>
  void near(const Box& box, const See& see) const {
    tree_.walk([&](const BoxTree::Node& node) { return touch(box, node.bounds.box); },
               [&](std::uint32_t index) {
                 if (touch(box, boxes_[index].box)) {
                   see(index);
                 }
               });
  }

  int winding_at(Vec3 place) const {
    int winding = 0;
    near({place, {place.x, place.y, kInfinity}},
         [&](std::uint32_t index) { winding += crossing_above(facets_[index].corners, place); });
    return winding;
  }

  Metres slack_;
  std::vector<Facet> facets_;
  std::vector<BoxTree::Bounds> boxes_;
  BoxTree tree_;
};

}  // namespace

std::optional<SolidDefect> find_crossing(const Solid& solid, FaceContact contact, Metres slack) {
  const CrossingSearch search(solid, slack);
  std::optional<SolidDefect> defect = search.first_clash(contact);
  defect = defect ? defect : search.first_wrong_side();
  if (defect) {
    defect->place = defect->place + solid.vertices[0];
  }
  return defect;
}

}  // namespace croft
