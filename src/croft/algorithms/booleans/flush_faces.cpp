#include "croft/algorithms/booleans/flush_faces.hpp"

#include "croft/algorithms/booleans/near_boxes.hpp"

namespace croft::booleans {
namespace {

using FacetOf = Body::FacetOf;

// In radians. All of a small or narrow face can be near a plane that it stands square to.
constexpr double kFlushTilt = 0.01;

bool nearly_parallel(const Facet& a, const Facet& b) {
  return std::abs(dot(a.normal, b.normal)) >= 1 - kFlushTilt * kFlushTilt / 2;
}

// Loosely, since both may be flush with a third. It only saves work.
bool may_be_flush(const Operand& own, const Facet& facet, const Facet& other) {
  const Vec3 vertex = own.solid->vertices[own.solid->faces[facet.faces[0]].loops[0][0]];
  return std::abs(dot(other.plane.direction(), vertex) - static_cast<double>(other.plane.offset)) <=
         20 * kFlushDistance * kNormalScale;
}

Body::FacetState& state_of(FacetOf facet) { return facet.body->facets[facet.facet]; }

void link_if_near(FacetOf a, FacetOf b) {
  const Facet& first = a.get();
  const Facet& second = b.get();
  if (nearly_parallel(first, second) &&
      (may_be_flush(a.body->operand, first, second) || may_be_flush(b.body->operand, second, first))) {
    state_of(a).links.push_back(b);
    state_of(b).links.push_back(a);
  }
}

void take(FacetOf facet, const Plane& plane) {
  state_of(facet).taken = true;
  const Plane facing = dot(plane.direction(), facet.get().normal) > 0 ? plane : -plane;
  if (std::exchange(facet.body->planes[facet.facet], facing) != facing) {
    facet.body->moved = true;
  }
}

void spread_plane(FacetOf largest, std::vector<FacetOf>& waiting) {
  const Facet& model = largest.get();
  const Ruler ruler(model.plane);
  take(largest, model.plane);
  waiting.assign(1, largest);
  while (!waiting.empty()) {
    const FacetOf reached = waiting.back();
    waiting.pop_back();
    for (const FacetOf next : state_of(reached).links) {
      if (!state_of(next).taken &&
          (coincide(next.get().plane, model.plane) ||
           (nearly_parallel(next.get(), model) && next.body->operand.is_flush(next.get(), ruler)))) {
        take(next, model.plane);
        waiting.push_back(next);
      }
    }
  }
}

// Ties go by content, so the order of the solids does not matter.
bool outranks(FacetOf a, FacetOf b) {
  return a.get().area != b.get().area ? a.get().area > b.get().area : a.get().plane < b.get().plane;
}

}  // namespace

void introduce(Body& first, Body& second) {
  first.neighbors.push_back(&second);
  second.neighbors.push_back(&first);
  const bool in_order = first.facets.size() <= second.facets.size();
  Body& small = in_order ? first : second;
  Body& large = in_order ? second : first;
  const NearBoxes near(small.facets.size(), [&](std::size_t facet) { return small.operand.facets[facet].box; });
  for (std::uint32_t facet = 0; facet < large.facets.size(); ++facet) {
    if (const Box& box = large.operand.facets[facet].box; touch(box, small.operand.box)) {
      near.touching(box, [&](std::uint32_t other) { link_if_near({&large, facet}, {&small, other}); });
    }
  }
}

void withdraw(Body& body, std::vector<FacetOf>& unsettled) {
  for (Body* neighbor : body.neighbors) {
    std::erase(neighbor->neighbors, &body);
  }
  for (const Body::FacetState& facet : body.facets) {
    for (const FacetOf linked : facet.links) {
      std::erase_if(state_of(linked).links, [&](FacetOf back) { return back.body == &body; });
      unsettled.push_back(linked);
    }
  }
}

void snap_planes(std::span<const FacetOf> unsettled) {
  std::vector<FacetOf> found;
  std::vector<FacetOf> left;
  std::vector<FacetOf> waiting;
  const auto find = [&](FacetOf facet) {
    if (!std::exchange(state_of(facet).found, true)) {
      found.push_back(facet);
    }
  };
  for (const FacetOf start : unsettled) {
    const std::size_t first = found.size();
    find(start);
    for (std::size_t at = first; at < found.size(); ++at) {
      std::ranges::for_each(state_of(found[at]).links, find);
    }
    const std::span linked = std::span(found).subspan(first);
    if (linked.empty()) {
      continue;
    }
    // The largest usually takes all, and then nothing need be sorted.
    spread_plane(std::ranges::min(linked, outranks), waiting);
    left.clear();
    std::ranges::copy_if(linked, std::back_inserter(left), [](FacetOf facet) { return !state_of(facet).taken; });
    std::ranges::stable_sort(left, outranks);
    for (const FacetOf facet : left) {
      if (!state_of(facet).taken) {
        spread_plane(facet, waiting);
      }
    }
  }
  for (const FacetOf facet : found) {
    state_of(facet).found = state_of(facet).taken = false;
  }
}

}  // namespace croft::booleans
