#include "croft/data/point_rows.hpp"

#include <algorithm>
#include <functional>
#include <vector>

namespace croft {
namespace {

template <class Row, class Part>
auto parts_of(std::span<const Row> rows, Part Row::* part) {
  std::vector<Part> parts(rows.size());
  std::ranges::transform(rows, parts.begin(), std::mem_fn(part));
  return parts;
}

}  // namespace

Numbers column_of(std::span<const double> numbers) {
  if (std::ranges::all_of(numbers, [&](double number) { return number == numbers[0]; })) {
    return numbers.empty() ? 0.0 : numbers[0] + 0.0;
  }
  Buffer<double> column(numbers.size());
  std::ranges::transform(numbers, column.begin(), [](double number) { return number + 0.0; });
  return column;
}

void set_vectors(Points& points, Field first, std::span<const Vec3> vectors) {
  points[first] = column_of(parts_of(vectors, &Vec3::x));
  points[first + 1] = column_of(parts_of(vectors, &Vec3::y));
  points[first + 2] = column_of(parts_of(vectors, &Vec3::z));
}

void set_rotations(Points& points, std::span<const Quat> rotations) {
  points[Field::qx] = column_of(parts_of(rotations, &Quat::x));
  points[Field::qy] = column_of(parts_of(rotations, &Quat::y));
  points[Field::qz] = column_of(parts_of(rotations, &Quat::z));
  points[Field::qw] = column_of(parts_of(rotations, &Quat::w));
}

Points points_from(std::span<const PointRow> rows) {
  Points points;
  points.size = rows.size();
  points.ids = buffer_of<std::uint64_t>(parts_of(rows, &PointRow::id));
  if (std::ranges::any_of(rows, [](const PointRow& row) { return row.parent != 0; })) {
    points.parents = buffer_of<std::uint64_t>(parts_of(rows, &PointRow::parent));
  }
  set_vectors(points, Field::x, parts_of(rows, &PointRow::position));
  set_rotations(points, parts_of(rows, &PointRow::rotation));
  set_vectors(points, Field::sx, parts_of(rows, &PointRow::scale));
  const std::vector<Box> bounds = parts_of(rows, &PointRow::bounds);
  set_vectors(points, Field::min_x, parts_of<Box>(bounds, &Box::min));
  set_vectors(points, Field::max_x, parts_of<Box>(bounds, &Box::max));
  points[Field::anchor_x] = points[Field::x];
  points[Field::anchor_y] = points[Field::y];
  return points;
}

}  // namespace croft
