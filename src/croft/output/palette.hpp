#pragma once

#include <optional>
#include <span>
#include <vector>

#include "croft/engine/chunk.hpp"
#include "croft/output/picture/color_map.hpp"

namespace croft {

/// A terrain's material, ready to be drawn.
struct Swatch {
  TerrainMaterial source;
  Color tint;
  std::optional<ColorMap> map;  ///< Opaque, whatever the texture's alpha.
  Color mean;                   ///< Of the tinted texture, or the tint alone.

  /// What the colour is multiplied by, where `mottling` gave that pattern.
  Color mottled(Vec3 pattern) const;
};

/// A swatch for each of the world's materials, in their order.
using Palette = std::vector<Swatch>;

Palette palette_of(std::span<const TerrainMaterial> materials);

/// Three patterns of patches from a field's size down to a few metres, without those too small for samples that are
/// `footprint` apart. They depend on the place alone, so neighbouring cells agree.
Vec3 mottling(Vec3 place, Metres footprint);

/// Of length 1, at one of a patch's vertices.
Vec3 normal_at(const TerrainPatch& patch, std::int64_t i, std::int64_t j);
/// The blend of its materials' mottled mean colours there, for samples that are `footprint` apart.
Color color_at(const TerrainPatch& patch, std::int64_t i, std::int64_t j, const Palette& palette, Metres footprint);

/// The direction from which a texture is laid on the ground.
enum class Projection { east, north, above };

/// Where a place lies in a texture that repeats every metre. It is upright on cliffs, and from above has north up.
constexpr Vec2 projected(Vec3 place, Projection from) {
  return {from == Projection::east ? place.y : place.x, from == Projection::above ? -place.y : -place.z};
}

}  // namespace croft
