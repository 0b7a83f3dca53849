#include "croft/engine/digest.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "croft/core/hash_columns.hpp"
#include "croft/data/curve.hpp"
#include "croft/data/mesh.hpp"

namespace croft {
namespace {

// Each half is summed by itself, which keeps the sum in vector lanes.
Digest digest_of(std::span<const std::uint64_t> hashes) {
  return {sum_of_bits({0}, hashes), sum_of_bits({kGoldenStep}, hashes)};
}

Digest digest_of(const Points& points, Field last) {
  std::uint64_t names = 0;
  for (const Attribute& attribute : points.attributes) {
    names = combine(names, hash_text(attribute.name));
  }
  Buffer<std::uint64_t> hashes = random_bits({names}, points.ids.expanded(points.size).values());
  const auto fold = [&](const Numbers& column) {
    column.is_constant() ? fold_constant(hashes, column[0]) : fold_column(hashes, column.values());
  };
  std::for_each_n(points.fields.begin(), static_cast<std::size_t>(last) + 1, fold);
  for (const Attribute& attribute : points.attributes) {
    std::for_each_n(attribute.values.parts.begin(), part_count(attribute.values.type), fold);
  }
  return digest_of(hashes);
}

template <class Shape>
Points rows_by_content(const Shapes<Shape>& shapes) {
  Buffer<std::uint64_t> hashes(shapes.size());
  for (std::size_t index = 0; index < shapes.size(); ++index) {
    hashes[index] = combine(shapes.rows.ids[index], content_hash(shapes[index]));
  }
  Points rows = shapes.rows;
  rows.ids = hashes;
  return rows;
}

}  // namespace

void Digest::add_instances(const Points& points) { *this += digest_of(points, Field::sz); }

void Digest::add_all(const Data& data) {
  if (const auto* points = std::get_if<Points>(&data)) {
    *this += digest_of(*points, Field::anchor_y);
  } else if (const auto* raster = std::get_if<Raster>(&data)) {
    add_samples(*raster);
  } else if (const auto* table = std::get_if<Table>(&data)) {
    // A table's rows are in order, so their numbers serve as ids.
    add_instances(as_points(*table));
  } else {
    const auto* curves = std::get_if<Curves>(&data);
    add_instances(curves != nullptr ? rows_by_content(*curves) : rows_by_content(std::get<Meshes>(data)));
  }
}

void Digest::add_exactly(const Data& data) {
  const auto* points = std::get_if<Points>(&data);
  if (points == nullptr) {
    return add_all(data);
  }
  Buffer<std::uint64_t> families(points->size);
  for (std::size_t row = 0; row < points->size; ++row) {
    families[row] = combine(points->ids[row], points->parents[row]);
  }
  Points marked = *points;
  marked.ids = families;
  *this += digest_of(marked, Field::surface);
}

void Digest::add_samples(const Raster& raster) {
  const Window& window = raster.window();
  const auto width = static_cast<std::size_t>(window.width());
  Buffer<std::uint64_t> hashes(width);
  Buffer<double> places(width);
  Buffer<double> values(width);
  for (std::size_t column = 0; column < width; ++column) {
    places[column] = window.place(window.west + static_cast<std::int64_t>(column));
  }
  for (std::int64_t j = window.south; j < window.north && width > 0; ++j) {
    std::ranges::fill(hashes, combine(0, static_cast<std::uint64_t>(j)));
    std::ranges::copy(raster.row(j), values.begin());
    fold_column(hashes, places);
    fold_column(hashes, values);
    *this += digest_of(hashes);
  }
}

Digest& Digest::operator+=(const Digest& other) {
  low += other.low;
  high += other.high;
  return *this;
}

std::string Digest::text() const { return fmt::format("{:016x}{:016x}", high, low); }

}  // namespace croft
