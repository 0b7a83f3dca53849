#include "croft/output/palette.hpp"

#include <utility>

#include "croft/core/error.hpp"
#include "croft/formats/texture_image.hpp"
#include "croft/output/ground_color.hpp"
#include "croft/output/mottle.hpp"

namespace croft {

Color Swatch::mottled(Vec3 pattern) const {
  // Plants and soil dry towards yellow. Grey rock and snow would turn pink, so they only lighten and darken.
  const auto [least, most] = std::minmax({mean.x, mean.y, mean.z});
  const double vivid = most > 0 ? 1 - least / most : 0;
  // What is yellow or brown already would turn orange.
  const double green = mean.y > mean.x ? 1 - mean.x / mean.y : 0;
  const Color change =
      Color{0.6 + 1.6 * green, 0.45, 0.35} * (vivid * pattern.x) + kWhite * (pattern.y * (1 - 0.8 * most));
  const auto factor = [&](double part) {
    const double half = 1 + 0.7 * source.mottle * part;
    return half > 0.2 ? half * half : 0.04;
  };
  return {factor(change.x), factor(change.y), factor(change.z)};
}

Palette palette_of(std::span<const TerrainMaterial> materials) {
  Palette palette;
  for (const TerrainMaterial& source : materials) {
    const auto [red, green, blue, alpha] = source.material.color;
    Swatch& swatch = palette.emplace_back(Swatch{source, {red, green, blue}, std::nullopt, {red, green, blue}});
    if (const Texture* texture = source.material.color_map.texture.get()) {
      std::optional<Image> image = decode_texture(texture->bytes);
      ensure(image.has_value(), "a material's texture was checked when it was read");
      // Ground textures often keep a height or a gloss in their alpha.
      Color sum;
      for (Pixel& pixel : image->pixels) {
        pixel.alpha = 255;
        sum = sum + to_color(pixel);
      }
      swatch.mean = swatch.tint * sum * (1.0 / static_cast<double>(image->pixels.size()));
      swatch.map.emplace(*texture, std::move(*image));
    }
  }
  return palette;
}

Vec3 mottling(Vec3 place, Metres footprint) {
  const auto [x, y, z] = place;
  // Each scale is turned another way, which hides the lattice. On a cliff the smaller ones lie in bands, as rock does.
  Vec3 pattern = mottle((0.8 * x + 0.6 * y) / 170, (0.8 * y - 0.6 * x) / 170) * 0.55 +
                 mottle(Vec3{0.96 * x - 0.28 * y, 0.96 * y + 0.28 * x, 2 * z} * (1 / 41.0)) * 0.45;
  if (const double shown = eased(footprint, 3 * footprint, 9); shown > 0) {
    pattern = pattern + mottle(Vec3{0.6 * x + 0.8 * y, 0.6 * y - 0.8 * x, 2.5 * z} * (1 / 9.0)) * (0.25 * shown);
  }
  return pattern;
}

Vec3 normal_at(const TerrainPatch& patch, std::int64_t i, std::int64_t j) {
  const Raster& heights = patch.heights;
  return normalized(Vec3{double{heights.at(i - 1, j)} - heights.at(i + 1, j),
                         double{heights.at(i, j - 1)} - heights.at(i, j + 1), 2 * patch.vertices.spacing});
}

Color color_at(const TerrainPatch& patch, std::int64_t i, std::int64_t j, const Palette& palette, Metres footprint) {
  const Vec3 position{patch.vertices.place(i), patch.vertices.place(j), patch.heights.at(i, j)};
  if (patch.weights.empty()) {
    return to_vec3(ground_color(position, normal_at(patch, i, j)));
  }
  const Vec3 pattern = mottling(position, footprint);
  Color color;
  for (const auto& [material, weights] : patch.weights) {
    if (const double weight = weights.at(i, j); weight > 0) {
      color = color + palette[material].mean * palette[material].mottled(pattern) * weight;
    }
  }
  return color;
}

}  // namespace croft
