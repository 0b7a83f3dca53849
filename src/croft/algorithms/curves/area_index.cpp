#include "croft/algorithms/curves/area_index.hpp"

#include <algorithm>

#include "croft/algorithms/curves/segment_math.hpp"

namespace croft {
namespace {

// Areas nearer than this have no edge between them. It is far above rounding anywhere in the world.
constexpr Metres kSeam = 1e-5;

BoxTree tree_of_edges(std::span<const AreaIndex::Edge> edges, BoxTree::Order order = BoxTree::Order::by_place) {
  std::vector<BoxTree::Bounds> bounds;
  bounds.reserve(edges.size());
  for (const auto& [from, to] : edges) {
    bounds.push_back({box_around(on_ground(from), on_ground(to))});
  }
  return BoxTree(bounds, order);
}

// Where other outlines cross the edge, or begin or cease to run along it.
std::vector<double> meetings(const AreaIndex::Edge& edge, std::span<const AreaIndex::Edge> others) {
  std::vector<double> fractions{0, 1};
  for (const auto& [from, to] : others) {
    const auto ends_too = [&](Vec2 end) { return end == edge.from || end == edge.to; };
    if (const auto fraction = crossing_fraction(edge.from, edge.to, from, to);
        fraction && !ends_too(from) && !ends_too(to)) {
      fractions.push_back(*fraction);
    }
    for (const Vec2 end : {from, to}) {
      if (const Approach near = approach(edge.from - end, edge.to - end); near.squared_distance < kSeam * kSeam) {
        fractions.push_back(near.fraction);
      }
    }
  }
  std::ranges::sort(fractions);
  return fractions;
}

}  // namespace

AreaIndex::AreaIndex(const Curves& curves) {
  std::vector<BoxTree::Bounds> outline_bounds;
  std::vector<BoxTree::Bounds> hole_bounds;
  for (std::uint32_t curve = 0; curve < curves.size(); ++curve) {
    const std::vector<Path>& paths = curves[curve].paths;
    for (std::size_t number = 0; number < paths.size() && curves[curve].closed(); ++number) {
      const Path& path = paths[number];
      Ring ring{.corners = {path.vertices[0].position.plan()}, .curve = curve, .id = curves.rows.ids[curve]};
      for (std::size_t segment = 0; segment < path.segment_count(); ++segment) {
        const Vec2 next = path.vertices[path.after(segment)].position.plan();
        edges_.push_back({ring.corners.back(), next});
        ring.corners.push_back(next);
        ring.box.include(on_ground(next));
      }
      ring.links = tree_of_edges(std::span(edges_).last(path.segment_count()), BoxTree::Order::kept);
      bounds_ = number == 0 ? hull(bounds_, plan_of(ring.box)) : bounds_;
      (number == 0 ? outline_bounds : hole_bounds).push_back({ring.box});
      (number == 0 ? outlines_ : holes_).push_back(std::move(ring));
    }
  }
  outline_tree_ = BoxTree(outline_bounds);
  hole_tree_ = BoxTree(hole_bounds);
  edge_tree_ = tree_of_edges(edges_);
  if (outlines_.size() + holes_.size() > 1) {
    find_edges();
  }
}

// Counts crossings of a ray to the east. A stretch that lies wholly east of the place crosses it an odd number of
// times just if its ends are on either side, so only the boxes that hold the place are opened.
bool AreaIndex::Ring::holds(Vec2 place) const {
  bool odd = false;
  const auto straddles = [&](std::uint32_t a, std::uint32_t b) {
    return (corners[a].y > place.y) != (corners[b].y > place.y);
  };
  links.walk(
      [&](const BoxTree::Node& node) {
        const Box& around = node.bounds.box;
        if (around.min.x > place.x) {
          odd ^= straddles(node.begin, node.end);
          return false;
        }
        return around.max.x > place.x && around.min.y <= place.y && around.max.y > place.y;
      },
      [&](std::uint32_t link) {
        if (straddles(link, link + 1)) {
          // From its southern end, so that two areas with an edge in common agree about it.
          const bool rises = corners[link].y < corners[link + 1].y;
          const Vec2 low = corners[rises ? link : link + 1];
          const Vec2 high = corners[rises ? link + 1 : link];
          odd ^= std::min(low.x, high.x) > place.x ||
                 (std::max(low.x, high.x) > place.x && cross(high - low, place - low) > 0);
        }
      });
  return odd;
}

bool AreaIndex::in_hole(std::uint32_t curve, Vec2 place) const {
  bool found = false;
  hole_tree_.near(region_around(place, place), [&](std::uint32_t hole) {
    found = found || (holes_[hole].curve == curve && holes_[hole].holds(place));
  });
  return found;
}

std::optional<std::uint32_t> AreaIndex::area_at(Vec2 place) const {
  const Ring* best = nullptr;
  outline_tree_.near(region_around(place, place), [&](std::uint32_t outline) {
    const Ring& ring = outlines_[outline];
    const bool better = best == nullptr || std::pair(ring.id, ring.curve) < std::pair(best->id, best->curve);
    if (better && ring.holds(place) && !in_hole(ring.curve, place)) {
      best = &ring;
    }
  });
  return best != nullptr ? std::optional(best->curve) : std::nullopt;
}

bool AreaIndex::may_reach(const Region& region) const {
  bool found = false;
  outline_tree_.near(region,
                     [&](std::uint32_t outline) { found = found || touch(plan_of(outlines_[outline].box), region); });
  return found;
}

void AreaIndex::add_exposed_parts(const Edge& edge, std::span<const Edge> neighbours,
                                  std::vector<Edge>& exposed) const {
  const std::vector<double> fractions = meetings(edge, neighbours);
  const Vec2 aside = left_of(unit_or_zero(edge.to - edge.from)) * kSeam;
  bool goes_on = false;
  for (std::size_t part = 0; part + 1 < fractions.size(); ++part) {
    const Vec2 from = part_way(edge.from, edge.to, fractions[part]);
    const Vec2 to = part_way(edge.from, edge.to, fractions[part + 1]);
    if (from == to) {
      continue;
    }
    const Vec2 middle = part_way(from, to, 0.5);
    const bool is_edge = contains(middle + aside) != contains(middle - aside);
    if (is_edge && goes_on) {
      exposed.back().to = to;
    } else if (is_edge) {
      exposed.push_back({from, to});
    }
    goes_on = is_edge;
  }
}

void AreaIndex::find_edges() {
  std::vector<Edge> exposed;
  for (const Edge& edge : edges_) {
    add_exposed_parts(edge, edges_near(region_around(edge.from, edge.to).grown(kSeam)), exposed);
  }
  edges_ = std::move(exposed);
  edge_tree_ = tree_of_edges(edges_);
}

std::vector<AreaIndex::Edge> AreaIndex::edges_near(const Region& region) const {
  std::vector<Edge> found;
  edge_tree_.near(region, [&](std::uint32_t edge) {
    if (touch(region_around(edges_[edge].from, edges_[edge].to), region)) {
      found.push_back(edges_[edge]);
    }
  });
  return found;
}

Metres AreaIndex::edge_distance(Vec2 place, Metres limit) const {
  const double most = limit * limit;
  double best = most;
  edge_tree_.search([&](const BoxTree::Bounds& bounds) { return squared_distance_to(bounds.box, place); }, best,
                    [&](std::uint32_t edge) {
                      const auto& [from, to] = edges_[edge];
                      best = std::min(best, approach(from - place, to - place).squared_distance);
                    });
  return best < most ? std::min(std::sqrt(best), limit) : limit;
}

Metres AreaIndex::signed_distance(Vec2 place, Metres limit) const {
  const Metres distance = edge_distance(place, limit);
  return contains(place) ? 0 - distance : distance;
}

}  // namespace croft
