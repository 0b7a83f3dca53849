#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "croft/algorithms/curves/area_index.hpp"
#include "croft/algorithms/points/lattice_points.hpp"
#include "croft/core/maths.hpp"
#include "croft/data/point_rows.hpp"
#include "croft/graph/node.hpp"

namespace croft::nodes::grid {
namespace {

constexpr Param<Vec3> kSpacing{
    "spacing", "The size of a cell.", {.initial = 1, .min = 0.01, .max = 1e5, .unit = "m", .uniform = true}};
constexpr Param<Vec3> kSize{"size",
                            "Fills a box of these extents with as many whole cells as fit, and at least one layer.",
                            {.min = 0, .max = 1e6, .unit = "m", .otherwise = "no box", .uniform = true}};
constexpr Param<Metres> kRadius{"radius",
                                "Fills a sphere, with one point at its centre.",
                                {.min = 0, .max = 1e6, .unit = "m", .otherwise = "no sphere"}};
constexpr Input<Curves> kArea{
    "area", "Fills these closed curves, each from its lowest point up by `height`.", {.otherwise = "no area"}};
constexpr Param<Metres> kHeight{
    "height", "For `area`: how high to fill it.", {.min = 0, .max = 1e5, .unit = "m", .otherwise = "one layer"}};
constexpr Param<Vec3> kCenter{"center",
                              "Of the box or the sphere. For `area`: a corner of a cell, and a lift.",
                              {.initial = {0, 0, 0}, .min = -9e7, .max = 9e7, .unit = "m"}};
constexpr Param<Vec3> kRotation{"rotation",
                                "Turns the grid and its box about X, then Y, then Z. Not for `area`.",
                                {.initial = {0, 0, 0}, .min = -360, .max = 360, .unit = "degrees"}};
constexpr Param<double> kYaw{
    "yaw", "Then turns them counter-clockwise from above.", {.initial = 0, .min = -360, .max = 360, .unit = "degrees"}};
constexpr Output<Points> kPoints{"points", "A point in the middle of each cell, turned with it and bounded by it."};

constexpr double kMostLayers = 100'000;
// So that 0.3 m holds three cells of 0.1 m.
constexpr double kLeeway = 1 + 1e-12;

std::int64_t cells_in(Metres length, Metres spacing) { return static_cast<std::int64_t>(length / spacing * kLeeway); }
std::int64_t last_cell(Metres length, Metres spacing) {
  return std::max<std::int64_t>(cells_in(length, spacing), 1) - 1;
}

PointLattice box_lattice(const Affine& frame, Vec3 size, Vec3 spacing) {
  PointLattice lattice{
      .frame = frame,
      .last = {last_cell(size.x, spacing.x), last_cell(size.y, spacing.y), last_cell(size.z, spacing.z)}};
  const auto [i, j, k] = lattice.last;
  lattice.frame.shift =
      frame.point(Vec3{static_cast<double>(i), static_cast<double>(j), static_cast<double>(k)} * -0.5);
  return lattice;
}

PointLattice sphere_lattice(const Affine& frame, Metres radius, Vec3 spacing) {
  const PointLattice::Index last{cells_in(radius, spacing.x), cells_in(radius, spacing.y), cells_in(radius, spacing.z)};
  return {frame, {-last[0], -last[1], -last[2]}, last, radius * kLeeway};
}

// It goes on in plan, so that editing an outline moves no point.
PointLattice endless_lattice(Affine frame, Metres height, Metres spacing) {
  constexpr std::int64_t kFar = std::int64_t{1} << 40;
  frame.shift = frame.point({0.5, 0.5, 0.5});
  return {frame, {-kFar, -kFar, 0}, {kFar, kFar, last_cell(height, spacing)}};
}

class Areas {
 public:
  explicit Areas(const Curves& curves) : index(curves), floors_(curves.size(), kInfinity) {
    for (std::size_t curve = 0; curve < curves.size(); ++curve) {
      for (const PathVertex& vertex : curves[curve].paths[0].vertices) {
        floors_[curve] = std::min(floors_[curve], vertex.position.z);
      }
    }
  }

  // Those inside, raised to the floor of their area.
  Points holding(Points points) const {
    Buffer<double> heights(points.size);
    const Rows inside = rows_where(points.size, [&](std::size_t row) {
      const auto curve = index.area_at(points.position(row).plan());
      heights[row] = points[Field::z][row] + (curve ? floors_[*curve] : 0);
      return curve.has_value();
    });
    points[Field::z] = heights;
    return points.subset(inside);
  }

  AreaIndex index;

 private:
  std::vector<Metres> floors_;
};

PointLattice lattice_for(const Setup& setup, Quat rotation) {
  if (int{setup.given(kSize)} + int{setup.given(kRadius)} + int{setup.given(kArea)} != 1) {
    setup.fail(kSize, R"(give it exactly one of "size", "radius" and "area")");
  }
  if (setup.given(kArea) && setup.given(kRotation)) {
    setup.fail(kRotation, R"(the grid of an "area" stays level; use "yaw")");
  }
  if (!setup.given(kArea) && setup.given(kHeight)) {
    setup.fail(kHeight, R"("height" is for an "area"; remove it)");
  }
  const Vec3 spacing = setup[kSpacing];
  const Affine frame = Affine::from(setup[kCenter], rotation, spacing);
  if (setup.given(kArea)) {
    return endless_lattice(frame, setup.value_or(kHeight, 0.0), spacing.z);
  }
  return setup.given(kSize) ? box_lattice(frame, setup[kSize], spacing)
                            : sphere_lattice(frame, setup[kRadius], spacing);
}

Evaluate prepare(Setup& setup) {
  const Quat rotation = turn_about({0, 0, 1}, setup[kYaw]) * from_angles(setup[kRotation]);
  const PointLattice lattice = lattice_for(setup, rotation);
  if (lattice.layers() > kMostLayers) {
    setup.fail(kSpacing, fmt::format(R"(it would be {} layers high, and {} are the most; raise "spacing")",
                                     lattice.layers(), kMostLayers));
  }
  const auto areas = setup.given(kArea) ? std::make_shared<const Areas>(setup.value<Curves>(kArea)) : nullptr;
  if (areas && areas->index.bounds().empty()) {
    setup.warn(kArea, R"("area" has no closed curve, so there are no points; set closed = true on one)");
  }
  const Vec3 half = setup[kSpacing] * 0.5;
  const Points cell = points_from(std::array{PointRow{.rotation = rotation, .bounds = {-half, half}}});
  Layout& layout = setup[kPoints];
  layout.extent = (areas ? areas->index.bounds() : lattice.extent()).grown(kRoundingSlack);
  layout.density = lattice.density();
  layout.spill.radius = length(half);
  setup.amount_is_set_by(kSpacing);
  return [=, salt = setup.salt()](Run& run) {
    if (areas && !areas->index.may_reach(run.region())) {
      run.set(kPoints, Points{});
      return;
    }
    Points points = lattice.points_in(run.region(), salt);
    std::copy(&cell[Field::qx], &cell[Field::density], &points[Field::qx]);
    run.set(kPoints, areas ? areas->holding(std::move(points)) : std::move(points));
  };
}

}  // namespace

extern const NodeType kType{
    .name = "grid",
    .family = "Point sources",
    .summary = "A 3D grid of points in a box, a sphere, or an area raised to a height.",
    .pins = {kSpacing, kSize, kRadius, kArea, kHeight, kCenter, kRotation, kYaw, kPoints},
    .example = R"(center = ["$east + 3", "$north", 10]
size = [30, 20, 9]
spacing = [2, 2.5, 3]
rotation = [20, 0, 0]
yaw = 35)",
    .prepare = prepare,
};

}  // namespace croft::nodes::grid
