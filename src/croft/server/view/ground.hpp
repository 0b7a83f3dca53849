#pragma once

#include "croft/output/palette.hpp"
#include "croft/server/frame.hpp"

namespace croft::server {

/// How many samples apart the vertices of terrain need be, if it is no nearer than `range`.
std::int64_t ground_step(Metres spacing, Metres range);

/// Of all that a `GroundGrid` reads of a patch, which is much quicker than making its JSON.
std::uint64_t ground_hash(const TerrainPatch& patch);

/// For each vertex.
struct GroundShades {
  std::vector<std::array<std::int8_t, 3>> normals;
  std::vector<std::array<std::uint8_t, 3>> colors;
};

/// Every so many vertices of a patch, and those on its edges. The patch must outlive it.
class GroundGrid {
 public:
  GroundGrid(const TerrainPatch& patch, std::int64_t step);

  /// Works them out within the region, or everywhere if they are not yet of this grid.
  void shade(GroundShades& shades, const Region& region, const Palette& palette) const;
  /// A `GroundPatch`.
  Json json(const GroundShades& shades, Vec3 origin, const Palette& palette, Arrays& arrays) const;

 private:
  template <class T, class Convert>
  std::vector<T> samples_of(const Raster& raster, const Convert& convert) const;

  const TerrainPatch& patch_;
  std::int64_t step_;
  std::vector<std::int64_t> columns_, rows_;
};

}  // namespace croft::server
