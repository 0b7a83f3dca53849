#pragma once

#include "croft/core/vectors.hpp"

namespace croft {

/// What the coordinates of a map mean on the Earth, taken as WGS 84. x is east and y is north.
struct MapSystem {
  enum class Kind {
    unstated,
    local,       ///< They are the world's own.
    geographic,  ///< Longitude and latitude.
    web_mercator,
    transverse,  ///< Transverse Mercator, as UTM is.
    other,       ///< A projection that is known only by its number.
  };

  Kind kind = Kind::unstated;
  int epsg = 0;
  /// Metres for each unit, or degrees if it is geographic.
  double unit = 1;
  /// The coordinates of the projection's own origin, in metres.
  Vec2 false_origin;
  /// Of a transverse one: the longitude along which it has that scale.
  double meridian = 0, scale = 1;

  bool is_on_earth() const { return kind != Kind::unstated && kind != Kind::local; }
  bool operator==(const MapSystem&) const = default;
};

/// Where the samples of an image lie, in the coordinates of its map.
struct MapGrid {
  MapSystem system;
  /// The middle of the first sample, and the steps from it.
  Vec2 first, per_column, per_row;

  Vec2 place(double column, double row) const { return first + per_column * column + per_row * row; }
  /// The column and the row, with their fractions.
  Vec2 sample_at(Vec2 at) const {
    const double area = cross(per_column, per_row);
    return {cross(at - first, per_row) / area, cross(per_column, at - first) / area};
  }
};

}  // namespace croft
