#include "croft/algorithms/blocks/face_rings.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <span>

#include "croft/algorithms/blocks/face_filling.hpp"
#include "croft/algorithms/blocks/solid_measures.hpp"

namespace croft::blocks {
namespace {

using RingCorners = std::vector<RingCorner>;

RingCorners corners_on_grid(const Solid& solid, const Face& face) {
  constexpr int kGridBits = 44;
  const FaceAxes axes(normal_of(solid, face));
  const Vec3 origin = solid.vertices[face.loops[0][0]];
  double furthest = 1e-9;
  std::size_t count = 0;
  for (const auto& loop : face.loops) {
    count += loop.size() + 2;
    for (const std::uint32_t vertex : loop) {
      const Vec3 offset = solid.vertices[vertex] - origin;
      furthest = std::max(furthest, std::abs(offset.x) + std::abs(offset.y) + std::abs(offset.z));
    }
  }
  int exponent = 0;
  std::frexp(furthest, &exponent);
  const double scale = std::ldexp(1, kGridBits - exponent);
  RingCorners corners;
  corners.reserve(count);
  for (const auto& loop : face.loops) {
    const std::uint32_t first = corners.size(), size = loop.size();
    for (std::uint32_t at = 0; at < size; ++at) {
      const Vec2 place = axes.place(solid.vertices[loop[at]] - origin) * scale;
      corners.push_back({{static_cast<std::int64_t>(place.x), static_cast<std::int64_t>(place.y)},
                         loop[at],
                         first + (at > 0 ? at : size) - 1,
                         at + 1 < size ? first + at + 1 : first});
    }
  }
  return corners;
}

// Rises from 0 to 4 once round, as an angle does.
double bearing_of(GridPlace from, GridPlace to) {
  const auto x = static_cast<double>(to.x - from.x), y = static_cast<double>(to.y - from.y);
  const double share = x / std::max(std::abs(x) + std::abs(y), 1.0);
  return y >= 0 ? 1 - share : 3 + share;
}

// Where loops meet at a vertex, pairs the edges so that each corner holds one wedge of the face.
void part_wedges(RingCorners& corners, std::span<const std::uint32_t> meeting) {
  const GridPlace place = corners[meeting[0]].place;
  std::vector<std::uint32_t> arrivals, chosen;
  std::ranges::transform(meeting, std::back_inserter(arrivals), [&](std::uint32_t at) { return corners[at].previous; });
  for (const std::uint32_t at : meeting) {
    const double out = bearing_of(place, corners[corners[at].next].place);
    chosen.push_back(std::ranges::min(arrivals, {}, [&](std::uint32_t before) {
      const double wedge = bearing_of(place, corners[before].place) - out;
      return wedge > 0 ? wedge : wedge + 4;
    }));
  }
  if (std::ranges::is_permutation(arrivals, chosen)) {
    for (std::size_t at = 0; at < meeting.size(); ++at) {
      corners[meeting[at]].previous = chosen[at];
      corners[chosen[at]].next = meeting[at];
    }
  }
}

void part_all_wedges(RingCorners& corners) {
  std::vector<std::uint32_t> order(corners.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](std::uint32_t at) { return std::uint64_t{corners[at].vertex} << 32 | at; });
  for (std::size_t begin = 0, end = 0; begin < order.size(); begin = end) {
    while (end < order.size() && corners[order[end]].vertex == corners[order[begin]].vertex) {
      ++end;
    }
    if (end - begin > 1) {
      part_wedges(corners, std::span(order).subspan(begin, end - begin));
    }
  }
}

bool wedge_holds(const RingCorners& corners, std::uint32_t at, GridPlace place) {
  const GridPlace before = corners[corners[at].previous].place, after = corners[corners[at].next].place;
  const bool first = turn_of(before, corners[at].place, place) > 0;
  const bool second = turn_of(corners[at].place, after, place) > 0;
  return turn_of(before, corners[at].place, after) >= 0 ? first && second : first || second;
}

// The edge that is met first going east, by the corner that it leaves.
std::uint32_t edge_to_the_east(const RingCorners& corners, std::span<const std::uint32_t> joined, GridPlace from) {
  std::uint32_t nearest = joined[0];
  double least = kInfinity;
  for (const std::uint32_t at : joined) {
    const GridPlace low = corners[at].place, high = corners[corners[at].next].place;
    if (low.y <= from.y && from.y <= high.y && low.y < high.y) {
      const double distance = turn_of(low, high, from) / static_cast<double>(high.y - low.y);
      if (distance >= 0 && distance < least) {
        least = distance;
        nearest = at;
      }
    }
  }
  return nearest;
}

// An end of that edge, or whatever hides it and lies nearest to due east (Eberly, "Triangulation by Ear Clipping").
std::uint32_t corner_in_sight(const RingCorners& corners, std::span<const std::uint32_t> joined, GridPlace from) {
  const std::uint32_t start = edge_to_the_east(corners, joined, from), end = corners[start].next;
  const GridPlace low = corners[start].place, high = corners[end].place;
  std::uint32_t seen = low.y == from.y || (high.y != from.y && low.x > high.x) ? start : end;
  const std::int64_t south = std::min(from.y, corners[seen].place.y), north = std::max(from.y, corners[seen].place.y);
  const double side = north > from.y ? 1 : -1;
  for (const std::uint32_t at : joined) {
    const GridPlace place = corners[at].place;
    if (place.y < south || place.y > north || place.x < from.x || turn_of(low, high, place) < 0) {
      continue;
    }
    const double further_round = side * turn_of(from, corners[seen].place, place);
    if ((further_round < 0 || (further_round == 0 && place.x <= corners[seen].place.x)) &&
        wedge_holds(corners, at, from)) {
      seen = at;
    }
  }
  return seen;
}

struct Ring {
  std::vector<std::uint32_t> members;
  std::uint32_t eastmost = 0;
  double area = 0;
};

std::vector<Ring> rings_among(const RingCorners& corners) {
  std::vector<Ring> rings;
  std::vector<bool> taken(corners.size());
  for (std::uint32_t first = 0; first < corners.size(); ++first) {
    if (taken[first]) {
      continue;
    }
    Ring& ring = rings.emplace_back(Ring{.eastmost = first});
    for (std::uint32_t at = first; !taken[at]; at = corners[at].next) {
      const GridPlace place = corners[at].place, best = corners[ring.eastmost].place;
      taken[at] = true;
      ring.members.push_back(at);
      ring.area += turn_of(corners[first].place, place, corners[corners[at].next].place);
      if (place > best || (place == best && wedge_holds(corners, at, {place.x + 1, place.y}))) {
        ring.eastmost = at;
      }
    }
  }
  return rings;
}

// From the east, so that no later hole is in the way of a cut.
void join_holes(FaceRings& face) {
  RingCorners& corners = face.corners;
  std::vector<Ring> holes;
  std::vector<std::uint32_t> joined;
  for (Ring& ring : rings_among(corners)) {
    if (joined.empty() || ring.area > 0) {
      joined.insert(joined.end(), ring.members.begin(), ring.members.end());
    } else {
      holes.push_back(std::move(ring));
    }
  }
  std::ranges::stable_sort(holes, std::greater{}, [&](const Ring& hole) { return corners[hole.eastmost].place; });
  for (const Ring& hole : holes) {
    const std::uint32_t inner = hole.eastmost, outer = corner_in_sight(corners, joined, corners[inner].place);
    joined.insert(joined.end(), hole.members.begin(), hole.members.end());
    // Each end's copy takes over its way onwards, and is reached from the other end.
    for (const auto& [end, other] : {std::pair{outer, inner}, std::pair{inner, outer}}) {
      const std::uint32_t copy = corners.size();
      corners.push_back(corners[end]);
      corners[corners[copy].next].previous = copy;
      corners[copy].previous = other;
      joined.push_back(copy);
    }
    corners[inner].next = corners.size() - 2;
    corners[outer].next = corners.size() - 1;
    corners[inner].cut = corners[outer].cut = face.cut_count++;
  }
}

}  // namespace

FaceRings::FaceRings(const Solid& solid, const Face& face) : corners(corners_on_grid(solid, face)) {
  if (corners.size() > 5) {
    part_all_wedges(corners);
  }
  for (const RingCorner& corner : corners) {
    if (turn_of(corners[corner.previous].place, corner.place, corners[corner.next].place) <= 0) {
      dents.push_back(corner.place);
    }
  }
  std::ranges::sort(dents);
  if (face.loops.size() > 1 || corners.size() > 5) {
    join_holes(*this);
  }
}

}  // namespace croft::blocks
