#include "croft/output/picture/color_map.hpp"

#include <algorithm>
#include <utility>

namespace croft {
namespace {

int wrapped_texel(double texel, int size, Texture::Wrap wrap) {
  if (wrap != Texture::Wrap::clamp) {
    const double period = wrap == Texture::Wrap::mirror ? 2.0 * size : size;
    texel -= std::floor(texel / period) * period;
    texel = texel < size ? texel : period - 1 - texel;
  }
  return texel > 0 ? static_cast<int>(std::min<double>(texel, size - 1)) : 0;
}

}  // namespace

void ColorMap::Sum::add(Pixel pixel, double share) {
  const double cover = share * (pixel.alpha + 1);
  color = color + to_color(pixel) * cover;
  weight += cover;
  alpha += share * pixel.alpha / 255;
}

ColorMap::ColorMap(const Texture& texture, Image image)
    : wrap_u_(texture.wrap_u), wrap_v_(texture.wrap_v), nearest_(texture.nearest) {
  levels_.push_back(std::move(image));
  while (levels_.back().pixels.size() > 1) {
    levels_.push_back(halved(levels_.back()));
  }
}

Image ColorMap::halved(const Image& image) {
  Image half = Image::blank((image.width + 1) / 2, (image.height + 1) / 2);
  for (int y = 0; y < half.height; ++y) {
    for (int x = 0; x < half.width; ++x) {
      Sum sum;
      for (int corner = 0; corner < 4; ++corner) {
        sum.add(image.at(std::min(2 * x + corner % 2, image.width - 1), std::min(2 * y + corner / 2, image.height - 1)),
                0.25);
      }
      half.at(x, y) = to_pixel(sum.mean());
      half.at(x, y).alpha = static_cast<std::uint8_t>(std::round(sum.alpha * 255));
    }
  }
  return half;
}

ColorMap::Sum ColorMap::blend(const Image& image, Vec2 uv, bool nearest) const {
  const auto texel = [&](double x, double y) {
    return image.at(wrapped_texel(x, image.width, wrap_u_), wrapped_texel(y, image.height, wrap_v_));
  };
  Sum sum;
  if (nearest) {
    sum.add(texel(std::floor(uv.x * image.width), std::floor(uv.y * image.height)), 1);
    return sum;
  }
  const Vec2 place{uv.x * image.width - 0.5, uv.y * image.height - 0.5};
  const Vec2 corner{std::floor(place.x), std::floor(place.y)};
  const auto [right, down] = place - corner;
  sum.add(texel(corner.x, corner.y), (1 - right) * (1 - down));
  sum.add(texel(corner.x + 1, corner.y), right * (1 - down));
  sum.add(texel(corner.x, corner.y + 1), (1 - right) * down);
  sum.add(texel(corner.x + 1, corner.y + 1), right * down);
  return sum;
}

Color ColorMap::color_at(Vec2 uv, double width) const {
  std::size_t level = 0;
  while (level + 1 < levels_.size() && width * width * levels_[level].pixels.size() > 4) {
    ++level;
  }
  return blend(levels_[level], uv, nearest_ && level == 0).mean();
}

}  // namespace croft
