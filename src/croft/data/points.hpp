#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <span>
#include <string>

#include "croft/core/region.hpp"
#include "croft/core/rotation.hpp"
#include "croft/data/attributes.hpp"

namespace croft {

/// The numbers that every point has. The parts of a vector follow each other.
enum class Field : std::size_t {
  // clang-format off
  x, y, z,
  qx, qy, qz, qw,
  sx, sy, sz,
  min_x, min_y, min_z,  ///< Local bounds. World bounds are these, scaled and turned.
  max_x, max_y, max_z,
  density,              ///< From 0 to 1.
  steepness,            ///< How sharply density falls at the faces of the bounds, from 0 to 1.
  red, green, blue,
  seed,                 ///< Points with the same seed draw the same random numbers. With 0, a point's id is its seed.
  anchor_x, anchor_y,   ///< Where it was born, which decides its tile.
  surface,              ///< Which raster it stands on, as its layout codes them; 0 for none.
  // clang-format on
};

constexpr std::size_t kFieldCount = static_cast<std::size_t>(Field::surface) + 1;

/// The field that lies `part` places after `first`.
constexpr Field operator+(Field first, std::size_t part) {
  return static_cast<Field>(static_cast<std::size_t>(first) + part);
}

/// The text attribute that names an instance's asset.
constexpr std::string_view kAssetAttribute = "asset";

/// Columns of points, in no promised order. Copying shares the columns.
struct Points {
  std::size_t size = 0;
  Ids ids;
  Ids parents;  ///< 0 for none.
  std::array<Numbers, kFieldCount> fields = blank_fields();
  Attributes attributes;

  /// Upright, white, of scale 1 and density 1, bounded by a 1 m cube, and anchored where they lie.
  static Points born_at(Buffer<std::uint64_t> ids, const Numbers& x, const Numbers& y);

  const Numbers& operator[](Field field) const { return fields[static_cast<std::size_t>(field)]; }
  Numbers& operator[](Field field) { return fields[static_cast<std::size_t>(field)]; }

  /// With every row stored, so that its `values` can be used.
  Numbers expanded(Field field) const { return (*this)[field].expanded(size); }
  Vec3 vector(Field first, std::size_t row) const {
    return {(*this)[first][row], (*this)[first + 1][row], (*this)[first + 2][row]};
  }
  Vec3 position(std::size_t row) const { return vector(Field::x, row); }
  Vec3 scale(std::size_t row) const { return vector(Field::sx, row); }
  Box bounds(std::size_t row) const { return {vector(Field::min_x, row), vector(Field::max_x, row)}; }
  Quat rotation(std::size_t row) const {
    return {(*this)[Field::qx][row], (*this)[Field::qy][row], (*this)[Field::qz][row], (*this)[Field::qw][row]};
  }
  /// What each point's random numbers are drawn from, with every row stored.
  Ids seeds() const;

  /// Replaces each id, and each parent's, by one derived from it and the salt.
  void resalt(std::uint64_t salt);

  /// Those rows, in that order.
  Points subset(std::span<const std::uint32_t> rows) const;
  Points anchored_in(const Region& region) const;
  Points lying_in(const Region& region) const;

  std::size_t bytes() const;

 private:
  static std::array<Numbers, kFieldCount> blank_fields();
};

/// One after another. An attribute that a part lacks is blank there.
Points concatenate(std::span<const Points> parts);

/// What is wrong with the points, if anything: a column of the wrong length, NaN, -0, or an id used twice.
std::optional<std::string> find_defect(const Points& points);

}  // namespace croft
