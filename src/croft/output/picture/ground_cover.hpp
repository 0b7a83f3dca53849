#pragma once

#include <cstdint>
#include <vector>

#include "croft/engine/chunk.hpp"
#include "croft/output/palette.hpp"
#include "croft/output/picture/surface.hpp"

namespace croft {

/// The materials and holes of one terrain over a picture's region. Places are in the world's coordinates.
class GroundCover {
 public:
  /// With the spacing and the materials of that patch, which has still to be added.
  GroundCover(const Region& region, const TerrainPatch& patch);
  void add(const TerrainPatch& patch);

  bool has_materials() const { return !materials_.empty(); }
  bool has_holes() const { return !holes_.empty(); }
  bool is_hole(Vec2 place) const;

  /// Gives a surface that has the terrain's normal its colour, its gloss and a fine relief.
  void paint(const Palette& palette, Vec3 place, Metres footprint, Surface& surface) const;

 private:
  /// Of the nearest sample, beyond the edge.
  std::size_t index_of(std::int64_t i, std::int64_t j) const;

  Window vertices_;
  std::vector<std::size_t> materials_;
  /// For each vertex, a byte for each material.
  std::vector<std::uint8_t> weights_;
  std::vector<bool> holes_;  ///< Empty until there is one.
};

}  // namespace croft
