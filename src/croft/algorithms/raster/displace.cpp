#include "croft/algorithms/raster/displace.hpp"

#include <algorithm>

namespace croft {
namespace {

// A move in samples, parted so that it is as fine far from the origin as near it.
struct Shift {
  std::int64_t whole;
  double rest;

  explicit Shift(double samples) : whole(static_cast<std::int64_t>(samples)) {
    whole -= samples < static_cast<double>(whole) ? 1 : 0;
    rest = samples - static_cast<double>(whole);
  }
};

}  // namespace

Raster displaced(const Raster& raster, const Pushes& pushes) {
  const Window& window = pushes.east.window();
  const double furthest = pushes.distance / window.spacing;
  const double rounding = pushes.nearest ? 0.5 : 0;
  const std::ptrdiff_t stride = raster.stride();
  Raster result(window);
  for (std::int64_t j = window.south; j < window.north; ++j) {
    const float* own = raster.row(j).data() + (window.west - raster.window().west);
    const std::span<const float> east = pushes.east.row(j);
    const std::span<const float> north = pushes.north.row(j);
    const std::span<float> out = result.row(j);
    for (std::size_t at = 0; at < out.size(); ++at) {
      const Shift x(rounding - furthest * std::clamp(east[at], -1.0F, 1.0F));
      const Shift y(rounding - furthest * std::clamp(north[at], -1.0F, 1.0F));
      const float* corner = own + at + (y.whole * stride + x.whole);
      if (pushes.nearest) {
        out[at] = *corner;
        continue;
      }
      // On the raster's triangles.
      const double start = *corner;
      const double bend = corner[x.rest >= y.rest ? 1 : stride];
      const double value =
          start + std::max(x.rest, y.rest) * (bend - start) + std::min(x.rest, y.rest) * (corner[stride + 1] - bend);
      out[at] = static_cast<float>(value) + 0.0F;
    }
  }
  return result;
}

}  // namespace croft
