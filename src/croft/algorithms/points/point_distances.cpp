#include "croft/algorithms/points/point_distances.hpp"

#include <algorithm>
#include <cmath>

namespace croft {
namespace {

// With more targets than this in reach of a cell, the tree is quicker.
constexpr std::uint32_t kLongestList = 48;
constexpr double kMostCellsPerPoint = 2;

// A grid in plan over the points, in which each cell lists every target that a place in it could reach. So a point
// reads one short list, with no search at all.
class TargetLists {
 public:
  TargetLists(std::span<const double> x, std::span<const double> y, std::span<const Vec3> targets, Metres limit) {
    for (std::size_t row = 0; row < x.size(); ++row) {
      bounds_ = hull(bounds_, {x[row], y[row], x[row], y[row]});
    }
    const double cells = kMostCellsPerPoint * static_cast<double>(x.size());
    const Metres roomy = std::max(std::sqrt(bounds_.area() / cells), (bounds_.width() + bounds_.height()) / cells);
    // A little more than the limit covers rounding.
    reach_ = limit * 1.0001 + 1e-6;
    per_metre_ = 1 / std::max(reach_, roomy);
    width_ = column(bounds_.east) + 1;
    starts_ = Rows(width_ * (line(bounds_.north) + 1) + 1);
    std::ranges::fill(starts_, 0);
    for_cells_in_reach(targets, [&](std::size_t cell, Vec3 /*target*/) { ++starts_[cell]; });
    // Crowded cells get an empty list, and a mark.
    crowded_ = Buffer<bool>(starts_.size());
    std::uint32_t total = 0;
    for (std::size_t cell = 0; cell < starts_.size(); ++cell) {
      crowded_[cell] = starts_[cell] > kLongestList;
      starts_[cell] = total += crowded_[cell] ? 0 : starts_[cell];
    }
    listed_ = Buffer<Vec3>(total);
    for_cells_in_reach(targets, [&](std::size_t cell, Vec3 target) {
      if (!crowded_[cell]) {
        listed_[--starts_[cell]] = target;
      }
    });
  }

  std::size_t cell_at(Vec3 place) const { return line(place.y) * width_ + column(place.x); }
  bool is_crowded(std::size_t cell) const { return crowded_[cell]; }
  std::span<const Vec3> list(std::size_t cell) const {
    return {listed_.data() + starts_[cell], listed_.data() + starts_[cell + 1]};
  }

 private:
  std::size_t column(double x) const { return static_cast<std::int64_t>((x - bounds_.west) * per_metre_); }
  std::size_t line(double y) const { return static_cast<std::int64_t>((y - bounds_.south) * per_metre_); }

  template <class Visit>
  void for_cells_in_reach(std::span<const Vec3> targets, const Visit& visit) const {
    for (const Vec3 target : targets) {
      const Region near = overlap(Region{target.x, target.y, target.x, target.y}.grown(reach_), bounds_);
      if (near.west > near.east || near.south > near.north) {
        continue;
      }
      for (std::size_t j = line(near.south); j <= line(near.north); ++j) {
        for (std::size_t i = column(near.west); i <= column(near.east); ++i) {
          visit(j * width_ + i, target);
        }
      }
    }
  }

  Region bounds_ = kNowhere;
  Metres reach_ = 0;
  double per_metre_ = 0;
  std::size_t width_ = 0;
  Rows starts_;
  Buffer<bool> crowded_;
  Buffer<Vec3> listed_;
};

}  // namespace

Buffer<double> distances_to_points(const Points& points, const Points& targets, Metres limit, Measure measure) {
  if (points.size == 0 || targets.size == 0) {
    return {points.size, limit};
  }
  const Numbers x = points.expanded(Field::x);
  const Numbers y = points.expanded(Field::y);
  const Numbers z = (measure == Measure::in_plan ? Numbers(0.0) : points[Field::z]).expanded(points.size);
  const auto place_of = [xs = x.values(), ys = y.values(), zs = z.values()](std::size_t row) {
    return Vec3{xs[row], ys[row], zs[row]};
  };
  const TargetLists lists(x.values(), y.values(), measured_places(targets, measure), limit);
  Buffer<double> distances(points.size);
  std::vector<std::uint32_t> crowded;
  for (std::uint32_t row = 0; row < points.size; ++row) {
    const Vec3 place = place_of(row);
    const std::size_t cell = lists.cell_at(place);
    double least = kInfinity;
    for (const Vec3 target : lists.list(cell)) {
      least = std::min(least, dot(target - place, target - place));
    }
    distances[row] = std::min(std::sqrt(least), limit);
    if (lists.is_crowded(cell)) {
      crowded.push_back(row);
    }
  }
  if (crowded.empty()) {
    return distances;
  }

  std::vector<Vec3> places(crowded.size());
  std::ranges::transform(crowded, places.begin(), place_of);
  const PointTree tree(targets, measure);
  // Neighbours are asked one after another, and find the same nodes in the processor's cache.
  const SpaceTree nearby(places);
  for (const std::uint32_t index : nearby.rows()) {
    // Past the limit, so that the rounding of its square cannot make the two ways differ.
    if (const auto found = tree.nearest(places[index], limit * 1.0001)) {
      distances[crowded[index]] = std::min(found->distance, limit);
    }
  }
  return distances;
}

}  // namespace croft
