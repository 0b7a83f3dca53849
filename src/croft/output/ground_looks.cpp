#include "croft/output/ground_looks.hpp"

#include <algorithm>

#include "croft/formats/png_writer.hpp"

namespace croft {
namespace {

constexpr int kLongestLookSide = 1024;

std::vector<Color> texels_of(const ColorMap& map, int width, int height) {
  std::vector<Color> texels;
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) {
      texels.push_back(map.color_at({(x + 0.5) / width, (y + 0.5) / height}, 1 / std::sqrt(width * height)));
    }
  }
  return texels;
}

// A few bright specks are clipped, so that they do not keep the rest dark.
void brighten(std::vector<Color>& texels, double Color::* channel) {
  std::vector<double> values(texels.size());
  std::ranges::transform(texels, values.begin(), channel);
  const auto top = values.end() - 1 - std::ssize(values) / 500;
  std::ranges::nth_element(values, top);
  for (Color& texel : texels) {
    texel.*channel = texel.*channel < *top ? texel.*channel / *top : 1;
  }
}

GroundLooks::Look textured_look(const Swatch& swatch) {
  const int width = std::min(swatch.map->width(), kLongestLookSide);
  const int height = std::min(swatch.map->height(), kLongestLookSide);
  std::vector<Color> texels = texels_of(*swatch.map, width, height);
  for (const auto channel : {&Color::x, &Color::y, &Color::z}) {
    brighten(texels, channel);
  }
  Image image{width, height};
  Color sum;
  for (const Color texel : texels) {
    image.pixels.push_back(to_pixel(texel));
    sum = sum + texel;
  }
  const auto count = static_cast<double>(texels.size());
  return {{.name = "ground_" + swatch.source.material.name,
           .roughness = swatch.source.material.roughness,
           .color_map = {std::make_shared<const Texture>(Texture{encode_png(image), "image/png"})}},
          swatch.source.tile,
          {count / sum.x, count / sum.y, count / sum.z}};
}

}  // namespace

GroundLooks::GroundLooks(std::span<const TerrainMaterial> materials) : palette(palette_of(materials)) {
  for (const Swatch& swatch : palette) {
    const Material& own = swatch.source.material;
    const auto same = std::ranges::find_if(looks, [&](const Look& look) {
      return !swatch.map && look.tile == 0 && look.material.roughness == own.roughness;
    });
    look_of.push_back(static_cast<std::size_t>(same - looks.begin()));
    if (same == looks.end()) {
      looks.push_back(swatch.map ? textured_look(swatch)
                                 : Look{{.name = "ground_" + own.name, .roughness = own.roughness}});
    }
  }
}

}  // namespace croft
