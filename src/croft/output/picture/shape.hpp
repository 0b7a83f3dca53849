#pragma once

#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "croft/algorithms/mesh/bvh.hpp"
#include "croft/algorithms/mesh/ray_triangle.hpp"
#include "croft/output/picture/color_map.hpp"
#include "croft/output/picture/surface.hpp"

namespace croft {

/// Textures decoded so far, since assets often share one.
using ColorMaps = std::map<const Texture*, std::shared_ptr<const ColorMap>>;

/// An asset made ready for rays, which are given in its own space. Both sides of each triangle show.
class Shape {
 public:
  struct Hit {
    std::uint32_t triangle = 0;
    TriangleHit place;
  };

  /// Throws an Error if a colour texture is damaged. An asset with no name stands for a mesh, whose smooth and level
  /// faces are water.
  Shape(const Asset& asset, ColorMaps& maps);

  /// Empty if it has no triangles.
  const Box& bounds() const { return bounds_; }

  bool has_water() const { return has_water_; }

  /// The nearest hit short of `reach`, or with `any` the first that is found.
  std::optional<Hit> hit(const Ray& ray, double reach, bool any) const;
  /// `footprint` is the width that a sample covers there.
  Surface surface(const Ray& ray, const Hit& hit, double footprint) const;

 private:
  struct Part {
    std::vector<std::array<float, 3>> normals;
    std::vector<std::array<float, 4>> colors;
    std::vector<Vec2> uvs;  ///< Of the colour map, with its transform applied.
    std::shared_ptr<const ColorMap> map;
    Color color;
    /// The surface is cut away where the alpha of its map and vertices is less than this.
    double cutoff = 0;
    bool thin = false;
    double gloss = 0;
    /// A face is water if the upward part of its normal is greater than this.
    double water_above = kInfinity;
  };

  struct Triangle {
    std::array<std::array<float, 3>, 3> corners;
    std::array<std::uint32_t, 3> vertices;
    std::uint32_t part;
  };

  static Part prepared(const ModelPart& source, std::shared_ptr<const ColorMap> map);
  Vec2 uv_at(const Triangle& triangle, const TriangleHit& place) const;
  bool is_cut_away(const Triangle& triangle, const TriangleHit& place) const;

  std::vector<Part> parts_;
  std::vector<Triangle> triangles_;
  Box bounds_;
  bool has_water_ = false;
  Bvh bvh_;
};

}  // namespace croft
