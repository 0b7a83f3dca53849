#pragma once

#include <optional>
#include <vector>

#include "croft/output/picture/scene.hpp"

namespace croft {

/// The least width at which things are drawn, so that small ones do not vanish.
struct LeastWidths {
  Metres instances = 0, boxes = 0;
};

/// A scene's instances and boxes, made ready for rays. The scene must outlive it.
class Crowd {
 public:
  Crowd(const Scene& scene, const LeastWidths& least);

  /// The nearest surface short of `reach`. A sample is `footprint.at(distance)` wide.
  std::optional<Surface> look(const Ray& ray, double reach, Range footprint) const;
  /// The distance to something in the ray's way.
  std::optional<double> obstacle(const Ray& ray) const;
  bool has_water() const { return has_water_; }
  /// A few thousand boxes that hold everything.
  std::vector<Box> cover() const { return bvh_.cover(6); }

 private:
  struct Hit {
    std::uint32_t placement = 0;
    double start = 0;  ///< How far along the given ray `local` begins.
    Ray local;
    Shape::Hit in_shape;
  };

  /// Scales a shape in its own space, then moves it there.
  struct Growth {
    Vec3 factor{1, 1, 1};
    Vec3 shift;
  };

  static std::vector<Growth> growths(const Scene& scene, const LeastWidths& least);
  Box box_of(const Placement& placement) const;
  std::optional<Hit> hit(const Ray& ray, double reach, bool any) const;

  std::span<const Shape> shapes_;
  std::span<const Placement> placements_;
  std::vector<Growth> growths_;  ///< One for each shape.
  Bvh bvh_;
  bool has_water_;
};

}  // namespace croft
