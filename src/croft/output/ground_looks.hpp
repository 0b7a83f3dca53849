#pragma once

#include <span>
#include <vector>

#include "croft/output/palette.hpp"

namespace croft {

/// How terrain materials are shown by a viewer that multiplies one texture by the vertices' colours.
///
/// The vertices carry the blended colour of all materials, so it runs on smoothly from one look to the next. They can
/// only darken, so a look's texture is its material's made as bright as it can be, and they are divided by its mean.
struct GroundLooks {
  struct Look {
    Material material{.name = "ground"};
    Metres tile = 0;  ///< 0 without a texture.
    Color gain = kWhite;
  };

  explicit GroundLooks(std::span<const TerrainMaterial> materials);

  Palette palette;
  /// The first is plain and rough. Materials with no texture and the same roughness share one.
  std::vector<Look> looks{1};
  /// For each of the world's materials, its place in `looks`.
  std::vector<std::size_t> look_of;
};

}  // namespace croft
