#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace croft {

/// An 8-bit sRGB colour. Alpha is linear, and the colour is not multiplied by it.
struct Pixel {
  std::uint8_t red = 0, green = 0, blue = 0, alpha = 255;

  bool operator==(const Pixel&) const = default;
};

/// Rows of pixels, from the top left.
struct Image {
  int width = 0, height = 0;
  std::vector<Pixel> pixels;

  static Image blank(int width, int height) {
    return {width, height, std::vector<Pixel>(static_cast<std::size_t>(width) * height)};
  }

  const Pixel& at(int x, int y) const { return pixels[static_cast<std::size_t>(y) * width + x]; }
  Pixel& at(int x, int y) { return pixels[static_cast<std::size_t>(y) * width + x]; }
  bool operator==(const Image&) const = default;
};

}  // namespace croft
