#include "croft/output/picture/exposure.hpp"

#include <vector>

#include "croft/core/parallel.hpp"
#include "croft/output/mottle.hpp"

namespace croft {
namespace {

constexpr int kTileSide = 96;
/// How many pixels away smoothing reads. Each tile traces this margin again, so that tiles need not wait for others.
constexpr int kTileMargin = 2;
constexpr int kTileStride = kTileSide + 2 * kTileMargin;

/// Near 1 if the two pixels show one smooth surface, and near 0 across an edge.
double likeness(const PixelLight& a, const PixelLight& b) {
  if (a.backdrop != b.backdrop) {
    return 0;
  }
  const double off_plane = dot(b.place - a.place, a.normal) / (3 * a.width);
  const double aligned = 0.5 + 0.5 * dot(a.normal, b.normal);
  return (0.02 + aligned * aligned * aligned) / (1 + off_plane * off_plane);
}

/// A weighted share, which is whole if nothing was weighed.
struct OpenShare {
  double open = 0, all = 0;

  void add(double weight, double open_part, double whole) {
    open += weight * open_part;
    all += weight * whole;
  }
  double value() const { return all > 0 ? open / all : 1; }
};

/// `pixel` lies in a tile, with its neighbours around it. Each filter spans just one period of the sample pattern.
Color smoothed_light(const PixelLight* pixel) {
  if (pixel->width == 0) {
    return pixel->steady;
  }
  OpenShare sky;
  OpenShare sun;
  double penumbra = 0;
  for (int down = -kTileMargin; down <= kTileMargin; ++down) {
    for (int right = -kTileMargin; right <= kTileMargin; ++right) {
      const PixelLight& other = pixel[down * kTileStride + right];
      const double alike = likeness(*pixel, other);
      sky.add(alike * (std::abs(down) == 2 ? 0.5 : 1) * (std::abs(right) == 2 ? 0.5 : 1), other.open_sky_rays,
              other.sky_rays);
      if (std::abs(down) <= 1 && std::abs(right) <= 1) {
        sun.add(alike * (down == 0 ? 1 : 0.5) * (right == 0 ? 1 : 0.5), luminance(other.sun),
                luminance(other.full_sun));
        penumbra = std::max(penumbra, other.penumbra);
      }
    }
  }
  // A shadow that is sharper than the filter is left as it is.
  return pixel->steady + pixel->full_sky * sky.value() +
         lerp(pixel->sun, pixel->full_sun * sun.value(), eased(0.7, 2.5, penumbra));
}

void expose_tile(const Tracer& tracer, int left, int top, Image& image) {
  const int width = std::min(kTileSide, image.width - left);
  const int height = std::min(kTileSide, image.height - top);
  std::vector<PixelLight> lights(kTileStride * (height + 2 * kTileMargin));
  const auto light_at = [&](int x, int y) { return &lights[(y + kTileMargin) * kTileStride + x + kTileMargin]; };
  for (int y = -kTileMargin; y < height + kTileMargin; ++y) {
    for (int x = -kTileMargin; x < width + kTileMargin; ++x) {
      *light_at(x, y) = tracer.trace(left + x, top + y);
    }
  }
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) {
      image.at(left + x, top + y) = tracer.daylight.develop(smoothed_light(light_at(x, y)));
    }
  }
}

}  // namespace

Image expose(const Tracer& tracer, int width, int height) {
  Image image = Image::blank(width, height);
  const std::size_t columns = (width + kTileSide - 1) / kTileSide;
  const std::size_t rows = (height + kTileSide - 1) / kTileSide;
  parallel_for(columns * rows, [&](std::size_t tile) {
    expose_tile(tracer, static_cast<int>(tile % columns) * kTileSide, static_cast<int>(tile / columns) * kTileSide,
                image);
  });
  return image;
}

}  // namespace croft
