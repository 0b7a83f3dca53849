#include "croft/algorithms/points/point_tree.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace croft {
namespace {

// Rounding keeps order, so these two bound what `dot` gives for every point in the box, to the last bit.
double least_square(const Box& box, Vec3 place) {
  const Vec3 below = box.min - place;
  const Vec3 above = place - box.max;
  const auto gap = [](double a, double b) { return std::max({a, b, 0.0}); };
  const Vec3 apart{gap(below.x, above.x), gap(below.y, above.y), gap(below.z, above.z)};
  return dot(apart, apart);
}

double greatest_square(const Box& box, Vec3 place) {
  const Vec3 up = box.max - place;
  const Vec3 down = place - box.min;
  const Vec3 apart{std::max(up.x, down.x), std::max(up.y, down.y), std::max(up.z, down.z)};
  return dot(apart, apart);
}

// A point, or the best that a node could hold.
struct Nearness {
  double square;
  std::uint64_t id;

  bool operator<(const Nearness& other) const {
    return square < other.square || (square == other.square && id < other.id);
  }
};

std::vector<Vec3> all_measured(std::span<const Vec3> places, Measure measure) {
  std::vector<Vec3> result(places.size());
  std::ranges::transform(places, result.begin(), [measure](Vec3 place) { return measured(place, measure); });
  return result;
}

}  // namespace

std::vector<Vec3> measured_places(const Points& points, Measure measure) {
  std::vector<Vec3> places(points.size);
  for (std::size_t row = 0; row < points.size; ++row) {
    places[row] = measured(points.position(row), measure);
  }
  return places;
}

PointTree::PointTree(std::span<const Vec3> places, std::span<const std::uint64_t> ids, Measure measure)
    : measure_(measure), tree_(all_measured(places, measure)), least_ids_(tree_.least_in_nodes(ids)) {
  places_.reserve(places.size());
  ids_.reserve(places.size());
  for (const std::uint32_t row : tree_.rows()) {
    places_.push_back(measured(places[row], measure));
    ids_.push_back(ids[row]);
  }
}

PointTree::PointTree(const Points& points, Measure measure)
    : PointTree(measured_places(points, measure), points.ids.expanded(points.size).values(), measure) {}

std::optional<PointTree::Found> PointTree::nearest(Vec3 place, Metres limit,
                                                   std::optional<std::uint64_t> skipped_id) const {
  struct Waiting {
    Nearness bound;
    std::uint32_t node;
  };
  place = measured(place, measure_);
  const SpaceTree::Node* nodes = tree_.nodes().data();
  const auto entry_for = [&](std::uint32_t node) {
    return Waiting{{least_square(nodes[node].box, place), least_ids_[node]}, node};
  };
  Nearness best{limit * limit, std::numeric_limits<std::uint64_t>::max()};
  std::optional<std::uint32_t> best_at;
  std::array<Waiting, SpaceTree::kMostWaiting> waiting;
  waiting[0] = entry_for(0);
  for (std::size_t count = 1; count > 0;) {
    Waiting next = waiting[--count];
    while (!(best < next.bound) && nodes[next.node].halves != 0) {
      const Waiting first = entry_for(nodes[next.node].halves);
      const Waiting second = entry_for(nodes[next.node].halves + 1);
      const bool swapped = second.bound < first.bound;
      waiting[count++] = swapped ? first : second;
      next = swapped ? second : first;
    }
    if (best < next.bound) {
      continue;
    }
    for (std::uint32_t at = nodes[next.node].begin; at < nodes[next.node].end; ++at) {
      const Vec3 apart = places_[at] - place;
      if (const double square = dot(apart, apart); square <= best.square) {
        if (const Nearness own{square, ids_[at]}; !(best < own) && own.id != skipped_id) {
          best = own;
          best_at = at;
        }
      }
    }
  }
  return best_at ? std::optional(Found{tree_.rows()[*best_at], std::sqrt(best.square)}) : std::nullopt;
}

template <class Take>
void PointTree::for_runs_within(Vec3 place, Metres radius, const Take& take) const {
  place = measured(place, measure_);
  const double limit = radius * radius;
  const auto enters = [&](std::uint32_t index) {
    const SpaceTree::Node& node = tree_.nodes()[index];
    if (least_square(node.box, place) > limit) {
      return false;
    }
    if (greatest_square(node.box, place) <= limit) {
      take(node.begin, node.end);
      return false;
    }
    for (std::uint32_t at = node.begin; node.halves == 0 && at < node.end; ++at) {
      if (const Vec3 apart = places_[at] - place; dot(apart, apart) <= limit) {
        take(at, at + 1);
      }
    }
    return node.halves != 0;
  };
  tree_.search(enters, [](std::uint32_t /*row*/) { return false; });
}

void PointTree::within(Vec3 place, Metres radius, std::vector<std::uint32_t>& rows) const {
  rows.clear();
  for_runs_within(place, radius, [&](std::uint32_t begin, std::uint32_t end) {
    for (std::uint32_t at = begin; at < end; ++at) {
      rows.push_back(tree_.rows()[at]);
    }
  });
}

std::size_t PointTree::count_within(Vec3 place, Metres radius) const {
  std::size_t count = 0;
  for_runs_within(place, radius, [&](std::uint32_t begin, std::uint32_t end) { count += end - begin; });
  return count;
}

}  // namespace croft
