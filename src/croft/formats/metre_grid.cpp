#include "croft/formats/metre_grid.hpp"

#include <algorithm>

#include "croft/formats/png_writer.hpp"

namespace croft {
namespace {

Texture metre_grid_texture() {
  constexpr int kPixels = 128;
  const auto shade = [](int at) -> std::uint8_t {
    // A line lies on both sides of its place.
    const int nearest = std::min(at, kPixels - 1 - at);
    return nearest < 2 ? 150 : (at + 1) % (kPixels / 4) < 2 ? 228 : 255;
  };
  Image image = Image::blank(kPixels, kPixels);
  for (int y = 0; y < kPixels; ++y) {
    for (int x = 0; x < kPixels; ++x) {
      const std::uint8_t level = std::min(shade(x), shade(y));
      image.at(x, y) = {level, level, level};
    }
  }
  return {encode_png(image), "image/png"};
}

}  // namespace

Material with_metre_grid(Material material) {
  // One for all materials, so that an export stores it once.
  static const auto texture = std::make_shared<const Texture>(metre_grid_texture());
  material.color_map = {texture};
  return material;
}

}  // namespace croft
