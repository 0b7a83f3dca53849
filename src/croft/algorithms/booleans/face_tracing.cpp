#include "croft/algorithms/booleans/face_tracing.hpp"

#include <tuple>

#include "croft/algorithms/booleans/booleans.hpp"
#include "croft/algorithms/booleans/near_boxes.hpp"

namespace croft::booleans {
namespace {

class FaceTracer {
 public:
  FaceTracer(std::span<const Arrow> arrows, std::span<const Vec3> vertices, const Plane& plane)
      : arrows_(arrows), vertices_(vertices), used_(arrows.size()) {
    const int axis = main_axis(plane);
    const int right = (axis + (plane.normal[axis] > 0 ? 1 : 2)) % 3;
    right_ = kAxes[right];
    up_ = kAxes[3 - axis - right];
  }

  std::vector<Loops> faces() {
    std::vector<Ring> outlines;
    std::vector<Ring> holes;
    for (std::uint32_t start = 0; start < arrows_.size(); ++start) {
      if (!used_[start]) {
        Ring ring = ring_from(start);
        (ring.area < 0 ? holes : outlines).push_back(std::move(ring));
      }
    }
    std::vector<Loops> faces(outlines.size());
    for (std::size_t face = 0; face < outlines.size(); ++face) {
      faces[face].push_back(std::move(outlines[face].arrows));
    }
    const NearBoxes near(holes.empty() ? 0 : outlines.size(), [&](std::size_t face) { return outlines[face].box; });
    for (Ring& hole : holes) {
      // A speck that rounding has turned over may be in no outline.
      std::tuple smallest{true, kInfinity, faces.size()};
      // Rounding may also put a hole a hair outside the outline that it all but fills.
      near.touching(grown({hole.probe, hole.probe}, kEstimateMargin), [&](std::uint32_t face) {
        const double spare = outlines[face].area + hole.area;
        const bool is_rounded_off =
            spare > -kEstimateMargin * length(hole.box.size()) && grazes(faces[face][0], hole.probe.plan());
        if (is_rounded_off || (spare > 0 && encloses(faces[face][0], hole.probe.plan()))) {
          smallest = std::min(smallest, {spare <= 0, outlines[face].area, face});
        }
      });
      faces.resize(std::max(faces.size(), get<2>(smallest) + 1));
      faces[get<2>(smallest)].push_back(std::move(hole.arrows));
    }
    return faces;
  }

 private:
  // In the plane's own two axes.
  struct Ring {
    std::vector<std::uint32_t> arrows;
    double area = 0;
    Box box;
    Vec3 probe;  // The middle of its longest edge.
  };

  Vec2 place(std::uint32_t vertex) const { return {vertices_[vertex].*right_, vertices_[vertex].*up_}; }
  Vec2 along(std::uint32_t arrow) const { return place(arrows_[arrow].second) - place(arrows_[arrow].first); }

  // The sharpest turn to the left.
  std::uint32_t after(std::uint32_t arrow, std::uint32_t start) const {
    const std::uint32_t vertex = arrows_[arrow].second;
    auto next = static_cast<std::uint32_t>(std::ranges::lower_bound(arrows_, Arrow{vertex, 0}) - arrows_.begin());
    const Vec2 back = along(arrow) * -1;
    std::pair best{-1.0, start};
    for (; next < arrows_.size() && arrows_[next].first == vertex; ++next) {
      if (!used_[next] || next == start) {
        best = std::max(best, {turn_of({dot(back, along(next)), cross(back, along(next))}), next});
      }
    }
    return best.second;
  }

  Ring ring_from(std::uint32_t start) {
    Ring ring;
    const Vec2 origin = place(arrows_[start].first);
    double longest = -1;
    for (std::uint32_t arrow = start; !used_[arrow]; arrow = after(arrow, start)) {
      used_[arrow] = true;
      ring.arrows.push_back(arrow);
      const Vec2 from = place(arrows_[arrow].first);
      const Vec2 step = along(arrow);
      ring.area += cross(from - origin, step);
      ring.box.include({from.x, from.y, 0});
      if (dot(step, step) > longest) {
        longest = dot(step, step);
        ring.probe = {from.x + step.x / 2, from.y + step.y / 2, 0};
      }
    }
    return ring;
  }

  bool encloses(std::span<const std::uint32_t> outline, Vec2 probe) const {
    bool inside = false;
    for (const std::uint32_t arrow : outline) {
      const Vec2 from = place(arrows_[arrow].first) - probe;
      const Vec2 to = place(arrows_[arrow].second) - probe;
      if ((from.y > 0) != (to.y > 0) && (cross(from, to) > 0) == (to.y > 0)) {
        inside = !inside;
      }
    }
    return inside;
  }

  bool grazes(std::span<const std::uint32_t> outline, Vec2 probe) const {
    return std::ranges::any_of(outline, [&](std::uint32_t arrow) {
      const Vec2 from = place(arrows_[arrow].first) - probe;
      const Vec2 to = place(arrows_[arrow].second) - probe;
      return distance_to_edge({}, {from.x, from.y, 0}, {to.x, to.y, 0}) < kEstimateMargin;
    });
  }

  std::span<const Arrow> arrows_;
  std::span<const Vec3> vertices_;
  std::vector<bool> used_;
  double Vec3::* right_;
  double Vec3::* up_;
};

}  // namespace

std::vector<Loops> trace_faces(std::span<const Arrow> arrows, std::span<const Vec3> vertices, const Plane& plane) {
  return FaceTracer(arrows, vertices, plane).faces();
}

void find_pinches(const Loops& face, std::span<const Vec3> vertices,
                  const std::function<void(std::uint32_t, Arrow)>& see) {
  std::vector<std::uint32_t> corners;
  for (const std::vector<std::uint32_t>& loop : face) {
    corners.insert(corners.end(), loop.begin(), loop.end());
  }
  const NearBoxes near(corners.size(), [&](std::size_t at) {
    return grown({vertices[corners[at]], vertices[corners[at]]}, kFlushDistance);
  });
  for (const std::vector<std::uint32_t>& loop : face) {
    std::uint32_t from = loop.back();
    for (const std::uint32_t to : loop) {
      Box box{vertices[from], vertices[from]};
      box.include(vertices[to]);
      near.touching(box, [&](std::uint32_t at) {
        const std::uint32_t vertex = corners[at];
        if (vertex != from && vertex != to &&
            distance_to_edge(vertices[vertex], vertices[from], vertices[to]) < kFlushDistance) {
          see(vertex, {from, to});
        }
      });
      from = to;
    }
  }
}

Metres distance_to_edge(Vec3 place, Vec3 from, Vec3 to) {
  const Vec3 along = to - from;
  const double reach = dot(place - from, along);
  const double fraction = reach > 0 ? std::min(reach / dot(along, along), 1.0) : 0;
  return length(place - from - along * fraction);
}

double turn_of(Vec2 direction) {
  const double size = std::abs(direction.x) + std::abs(direction.y);
  if (size == 0) {
    return 0;
  }
  return direction.y >= 0 ? 1 - direction.x / size : 3 + direction.x / size;
}

}  // namespace croft::booleans
