#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "croft/core/ray.hpp"
#include "croft/data/raster.hpp"

namespace croft {

/// All that lies under a raster's triangles, as a solid for rays to hit. Rays skip empty space by a pyramid of greatest
/// heights (Tevs, Ihrke and Seidel 2008).
class HeightField {
 public:
  /// The raster, of at least 2 x 2 samples, is stretched so that its outermost samples lie on the edges of `extent`.
  HeightField(Raster heights, const Region& extent);

  const Region& extent() const { return extent_; }
  /// Between samples, from west to east.
  Metres spacing() const { return 1 / squares_per_metre_.x; }
  /// The lowest and the highest sample.
  Range heights() const { return range_; }

  /// Beyond the edge, the edge repeats.
  double height_at(Vec2 place) const;
  /// The unit normal, blended between samples so that it shows no facets.
  Vec3 normal_at(Vec2 place) const;

  /// How far the ray goes before it is in the solid, if less than `reach`. It may enter through a side.
  std::optional<double> hit(const Ray& ray, double reach) const;

 private:
  /// The greatest height in each block of 2^level squares a side.
  struct Level {
    int columns = 0, rows = 0;
    std::vector<float> tops;

    float top(int i, int j) const { return tops[static_cast<std::size_t>(j) * columns + i]; }
  };

  /// A square, and a place in it from 0 to 1.
  struct Spot {
    int i = 0, j = 0;
    double x = 0, y = 0;
  };

  double sample(int i, int j) const { return samples_.at(samples_.window().west + i, samples_.window().south + j); }
  Spot spot_at(Vec2 place) const;
  double height_in(const Spot& spot) const;
  /// The ray is in units of squares, and lies over square (i, j) for the distances in `over`.
  std::optional<double> hit_square(const Ray& ray, int i, int j, Range over) const;
  std::optional<double> march(const Ray& ray, Range over) const;

  Raster samples_;
  Region extent_;
  Vec2 squares_per_metre_;
  Range range_{kInfinity, -kInfinity};
  std::vector<Level> levels_;
};

}  // namespace croft
