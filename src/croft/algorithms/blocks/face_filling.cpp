#include "croft/algorithms/blocks/face_filling.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <tuple>
#include <utility>

#include "croft/algorithms/blocks/face_rings.hpp"
#include "croft/algorithms/blocks/solid_measures.hpp"

namespace croft {
namespace {

using blocks::GridPlace;
using blocks::RingCorner;
using blocks::turn_of;

// Cuts ears off a face's rings, and then flips the cuts until the triangles are Delaunay (Lawson 1977).
class FaceFiller {
 public:
  FaceFiller(const Solid& solid, const Face& face) : rings_(solid, face), gone_(rings_.corners.size()) {
    sides_.reserve(3 * gone_.size());
    waiting_sides_.assign(rings_.cut_count + gone_.size(), kOutside);
    cut_ears();
    flip_cuts();
  }

  void append_to(std::vector<std::uint32_t>& corners) const {
    for (std::uint32_t side = 0; side < sides_.size(); side += 3) {
      const std::array triangle{start(side).vertex, start(side + 1).vertex, start(side + 2).vertex};
      if (triangle[0] != triangle[1] && triangle[1] != triangle[2] && triangle[2] != triangle[0]) {
        corners.insert(corners.end(), triangle.begin(), triangle.end());
      }
    }
  }

 private:
  static constexpr std::uint32_t kOutside = RingCorner::kBorder;

  /// Three for each triangle.
  struct Side {
    std::uint32_t corner, twin;
  };

  static std::uint32_t after(std::uint32_t side) { return side % 3 == 2 ? side - 2 : side + 1; }
  const RingCorner& start(std::uint32_t side) const { return rings_.corners[sides_[side].corner]; }

  std::array<GridPlace, 3> ear_at(std::uint32_t at) const {
    const RingCorner& corner = rings_.corners[at];
    return {rings_.corners[corner.previous].place, corner.place, rings_.corners[corner.next].place};
  }

  bool is_ear(std::uint32_t at) const {
    const auto [a, b, c] = ear_at(at);
    if (turn_of(a, b, c) <= 0) {
      return false;
    }
    const auto [first, last] = std::minmax({a, b, c});
    const auto [south, north] = std::minmax({a.y, b.y, c.y});
    for (auto dent = std::ranges::upper_bound(rings_.dents, first); dent != rings_.dents.end() && *dent < last;
         ++dent) {
      if (dent->y >= south && dent->y <= north && *dent != a && *dent != b && *dent != c && turn_of(c, a, *dent) >= 0 &&
          turn_of(a, b, *dent) >= 0 && turn_of(b, c, *dent) >= 0) {
        return false;
      }
    }
    return true;
  }

  void link(std::uint32_t side, std::uint32_t twin) {
    sides_[side].twin = twin;
    if (twin != kOutside) {
      sides_[twin].twin = side;
    }
  }

  void add_side(std::uint32_t corner, std::uint32_t cut) {
    const std::uint32_t side = sides_.size();
    sides_.push_back({corner, kOutside});
    if (cut != RingCorner::kBorder) {
      link(side, std::exchange(waiting_sides_[cut], side));
    }
  }

  void cut_off(std::uint32_t at, std::vector<std::uint32_t>& candidates) {
    const RingCorner tip = rings_.corners[at];
    RingCorner &before = rings_.corners[tip.previous], &beyond = rings_.corners[tip.next];
    const bool is_last = beyond.next == tip.previous || tip.next == tip.previous;
    const std::uint32_t cut = is_last ? beyond.cut : rings_.cut_count++;
    add_side(tip.previous, before.cut);
    add_side(at, tip.cut);
    add_side(tip.next, cut);
    before.next = tip.next;
    before.cut = cut;
    beyond.previous = tip.previous;
    gone_[at] = true;
    gone_[tip.previous] = gone_[tip.next] = is_last;
    candidates.insert(candidates.end(), {tip.next, tip.previous});
  }

  void cut_ears() {
    std::vector<std::uint32_t> candidates(gone_.size());
    candidates.reserve(3 * gone_.size());
    std::iota(candidates.begin(), candidates.end(), 0);
    for (std::size_t tried = 0;;) {
      for (std::uint32_t spared = kOutside; tried < candidates.size(); ++tried) {
        // The corner after an ear waits its turn again, or the triangles would make one wide fan.
        if (const std::uint32_t at = candidates[tried];
            at != std::exchange(spared, kOutside) && !gone_[at] && is_ear(at)) {
          spared = tried + 1 < gone_.size() ? rings_.corners[at].next : kOutside;
          cut_off(at, candidates);
        }
      }
      // With no ear, the loops cross or what is left has no area. It is filled all the same, to keep the mesh closed.
      std::uint32_t smallest = kOutside;
      double least = kInfinity;
      for (std::uint32_t at = 0; at < gone_.size(); ++at) {
        if (const double size = gone_[at] ? kInfinity : std::abs(std::apply(turn_of, ear_at(at))); size < least) {
          least = size;
          smallest = at;
        }
      }
      if (smallest == kOutside) {
        return;
      }
      cut_off(smallest, candidates);
    }
  }

  // Whether the angles at c and d, which face the cut from a to b, make clearly more than 180 degrees.
  static bool should_flip(GridPlace a, GridPlace b, GridPlace c, GridPlace d) {
    const auto cosine = [&](GridPlace at) {
      return static_cast<double>(a.x - at.x) * static_cast<double>(b.x - at.x) +
             static_cast<double>(a.y - at.y) * static_cast<double>(b.y - at.y);
    };
    const Vec2 first{cosine(c), turn_of(a, b, c)}, second{cosine(d), turn_of(b, a, d)};
    const double sine = first.x * second.y + first.y * second.x;
    // Between two slivers they make nearly 360, whose sine is as small as that of 180.
    const bool too_wide = sine < -1e-9 * length(first) * length(second) || (first.x < -first.y && second.x < -second.y);
    return too_wide && first.y >= 0 && second.y >= 0 && turn_of(c, a, d) > 0 && turn_of(d, b, c) > 0;
  }

  void flip_cuts() {
    std::vector<std::uint32_t> doubtful;
    for (std::uint32_t side = 0; side < sides_.size(); ++side) {
      if (sides_[side].twin < side) {
        doubtful.push_back(side);
      }
    }
    while (!doubtful.empty()) {
      const std::uint32_t ab = doubtful.back(), ba = sides_[ab].twin;
      doubtful.pop_back();
      if (ba == kOutside) {
        continue;
      }
      const std::uint32_t bc = after(ab), ca = after(bc), ad = after(ba), db = after(ad);
      if (should_flip(start(ab).place, start(ba).place, start(ca).place, start(db).place)) {
        const Side from_c = sides_[ca], from_d = sides_[db];
        sides_[ab].corner = from_d.corner;
        sides_[ba].corner = from_c.corner;
        link(ab, from_d.twin);
        link(ba, from_c.twin);
        link(ca, db);
        doubtful.insert(doubtful.end(), {ab, bc, ba, ad});
      }
    }
  }

  blocks::FaceRings rings_;
  std::vector<bool> gone_;
  std::vector<Side> sides_;
  /// For each cut, the first side to lie along it.
  std::vector<std::uint32_t> waiting_sides_;
};

// Most faces are rectangles, for which either diagonal is as good.
bool is_rectangle(const Solid& solid, const std::vector<std::uint32_t>& loop) {
  const Vec3 first = solid.vertices[loop[0]];
  const Vec3 along = solid.vertices[loop[1]] - first, across = solid.vertices[loop[3]] - first;
  const Vec3 gap = solid.vertices[loop[2]] - first - along - across;
  const double slack = 1e-12 * std::min(dot(along, along), dot(across, across));
  return dot(gap, gap) < slack && dot(along, across) * dot(along, across) < slack * dot(along, along);
}

}  // namespace

FaceAxes::FaceAxes(Vec3 normal) {
  constexpr double kLevel = 1e-3;
  const Vec3 sideways{-normal.y, normal.x, 0};
  right = normalized(length(sideways) > kLevel ? sideways : Vec3{1, 0, 0} - normal * normal.x);
  up = cross(normal, right);
}

void fill_face(const Solid& solid, const Face& face, std::vector<std::uint32_t>& corners) {
  const std::vector<std::uint32_t>& outline = face.loops[0];
  if (face.loops.size() == 1 && outline.size() == 3) {
    corners.insert(corners.end(), outline.begin(), outline.end());
  } else if (face.loops.size() == 1 && outline.size() == 4 && is_rectangle(solid, outline)) {
    corners.insert(corners.end(), {outline[0], outline[1], outline[2], outline[0], outline[2], outline[3]});
  } else {
    FaceFiller(solid, face).append_to(corners);
  }
}

Solid with_flat_faces(Solid solid) {
  return with_flat_faces(std::move(solid), [](const Face& /*face*/) { return kSolidTolerance; });
}

Solid with_flat_faces(Solid solid, const std::function<Metres(const Face&)>& tolerance_of) {
  std::vector<std::uint32_t> corners;
  for (std::size_t index = 0, count = solid.faces.size(); index < count; ++index) {
    if (is_flat(solid, solid.faces[index], tolerance_of(solid.faces[index]))) {
      continue;
    }
    corners.clear();
    fill_face(solid, solid.faces[index], corners);
    const std::uint32_t material = solid.faces[index].material;
    for (std::size_t at = 0; at < corners.size(); at += 3) {
      (at == 0 ? solid.faces[index] : solid.faces.emplace_back()) = {{{corners[at], corners[at + 1], corners[at + 2]}},
                                                                     material};
    }
  }
  return solid;
}

}  // namespace croft
