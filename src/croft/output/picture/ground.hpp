#pragma once

#include <optional>
#include <vector>

#include "croft/algorithms/raster/height_field.hpp"
#include "croft/output/picture/scene.hpp"

namespace croft {

/// What a scene stands on: its terrain, or else a plain floor, as a block with cut sides on an endless backdrop. Seen
/// through a hole, the block is hollow. The scene must outlive it.
class Ground {
 public:
  explicit Ground(const Scene& scene);

  /// The nearest surface. A sample is `footprint.at(distance)` wide.
  std::optional<Surface> look(const Ray& ray, Range footprint) const;
  /// The distance to something in the ray's way.
  std::optional<double> obstacle(const Ray& ray) const;

  /// Where a ray from outside passes over the block's rim, lower than the highest ground: a pane in line with the side.
  std::optional<Surface> pane(const Ray& ray) const;

  /// The highest ground at a place, if there is any.
  std::optional<Metres> height_at(Vec2 place) const;
  Metres highest() const { return highest_; }
  /// Points on the ground and at the block's foot, enough to frame it by.
  std::vector<Vec3> outline() const;
  /// The least and the greatest value of the heat map, if there is one.
  std::optional<Range> heat_range() const { return heat_ ? std::optional(heat_->heights()) : std::nullopt; }

 private:
  struct Land {
    HeightField field;
    const GroundCover* cover = nullptr;
  };

  struct Hit {
    double distance = 0;
    bool from_within = false;
  };

  std::optional<Hit> hit(const Land& land, const Ray& ray, double reach) const;
  /// For a ray that is under the surface at `from`: where it comes up again, or meets the block's side or foot.
  double way_out(const HeightField& field, const Ray& ray, double from) const;
  Surface top(const Land& land, Vec3 place, Metres footprint) const;
  Surface side(const HeightField& field, Vec3 place, Metres footprint) const;

  Vec3 origin_;
  bool has_terrain_;
  const Palette& palette_;
  std::vector<Land> lands_;
  std::optional<HeightField> heat_;
  Metres thickness_;  ///< Of the block, under the lowest ground.
  Metres foot_ = kInfinity;
  Metres highest_ = -kInfinity;
};

}  // namespace croft
