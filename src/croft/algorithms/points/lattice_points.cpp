#include "croft/algorithms/points/lattice_points.hpp"

#include <algorithm>
#include <vector>

#include "croft/core/hash.hpp"
#include "croft/data/point_rows.hpp"

namespace croft {
namespace {

// The lattice in plan. It is walked in layers across its most upright axis, so that each is a proper 2D lattice.
struct Layering {
  std::size_t across = 0, along = 0, up = 0;
  std::array<Vec2, 3> steps;

  explicit Layering(const Affine& frame) : steps{frame.x.plan(), frame.y.plan(), frame.z.plan()} {
    const std::array rises{std::abs(normalized(frame.x).z), std::abs(normalized(frame.y).z),
                           std::abs(normalized(frame.z).z)};
    up = static_cast<std::size_t>(std::ranges::max_element(rises) - rises.begin());
    across = (up + 1) % 3;
    along = (up + 2) % 3;
  }

  double cell_area() const { return cross(steps[across], steps[along]); }
};

Vec3 as_place(const PointLattice::Index& index) {
  return {static_cast<double>(index[0]), static_cast<double>(index[1]), static_cast<double>(index[2])};
}

// Narrows one layer to the rows and columns that may lie in the region.
PointLattice layer_near(PointLattice lattice, const Layering& plan, std::int64_t layer, const Region& region) {
  const Vec2 origin = lattice.frame.shift.plan() + plan.steps[plan.up] * static_cast<double>(layer);
  Box indices;
  for (const Vec2 corner : {Vec2{region.west, region.south}, Vec2{region.east, region.south},
                            Vec2{region.west, region.north}, Vec2{region.east, region.north}}) {
    indices.include({cross(corner - origin, plan.steps[plan.along]) / plan.cell_area(),
                     cross(plan.steps[plan.across], corner - origin) / plan.cell_area(), 0});
  }
  const auto narrow = [&](std::size_t axis, double low, double high) {
    lattice.first[axis] = std::max(lattice.first[axis], static_cast<std::int64_t>(std::floor(low)));
    lattice.last[axis] = std::min(lattice.last[axis], static_cast<std::int64_t>(std::ceil(high)));
  };
  narrow(plan.across, indices.min.x, indices.max.x);
  narrow(plan.along, indices.min.y, indices.max.y);
  lattice.first[plan.up] = lattice.last[plan.up] = layer;
  return lattice;
}

}  // namespace

Region PointLattice::extent() const {
  Region all = kNowhere;
  for (unsigned corner = 0; corner < 8; ++corner) {
    const auto end = [&](unsigned axis) { return ((corner >> axis & 1) != 0 ? last : first)[axis]; };
    const Vec3 place = frame.point(as_place({end(0), end(1), end(2)}));
    all = hull(all, {place.x, place.y, place.x, place.y});
  }
  return all;
}

double PointLattice::layers() const {
  const std::size_t up = Layering(frame).up;
  return static_cast<double>(last[up] - first[up] + 1);
}

double PointLattice::density() const { return layers() / std::abs(Layering(frame).cell_area()); }

Points PointLattice::points_in(const Region& region, std::uint64_t salt) const {
  const Layering plan(frame);
  std::vector<std::uint64_t> ids;
  std::vector<Vec3> places;
  for (std::int64_t layer = first[plan.up]; layer <= last[plan.up]; ++layer) {
    const PointLattice part = layer_near(*this, plan, layer, region);
    for (std::int64_t k = part.first[2]; k <= part.last[2]; ++k) {
      for (std::int64_t j = part.first[1]; j <= part.last[1]; ++j) {
        for (std::int64_t i = part.first[0]; i <= part.last[0]; ++i) {
          const Vec3 offset = frame.direction(as_place({i, j, k}));
          if (const Vec3 place = offset + frame.shift;
              region.contains(place.x, place.y) && dot(offset, offset) <= radius * radius) {
            ids.push_back(hash_square(combine(salt, static_cast<std::uint64_t>(k)), i, j));
            places.push_back(place);
          }
        }
      }
    }
  }
  Points points{.size = ids.size(), .ids = buffer_of<std::uint64_t>(ids)};
  set_vectors(points, Field::x, places);
  points[Field::anchor_x] = points[Field::x];
  points[Field::anchor_y] = points[Field::y];
  return points;
}

}  // namespace croft
