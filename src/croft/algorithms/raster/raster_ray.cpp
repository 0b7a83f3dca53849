#include "croft/algorithms/raster/raster_ray.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace croft {
namespace {

// Where a coordinate that changes steadily along the ray is a whole number.
class LineCrossings {
 public:
  LineCrossings(double start, double rate)
      : start_(start), rate_(rate), line_(rate > 0 ? std::floor(start) : std::ceil(start)) {
    advance();
  }

  double next() const { return next_; }
  void advance() {
    line_ += rate_ > 0 ? 1 : -1;
    next_ = rate_ != 0 ? (line_ - start_) / rate_ : kInfinity;
  }

 private:
  double start_, rate_, line_;
  double next_ = 0;
};

// `place` is in samples.
double height_between_samples(const Raster& raster, Vec2 place) {
  const Window& window = raster.window();
  const auto i = std::clamp(static_cast<std::int64_t>(std::floor(place.x)), window.west, window.east - 2);
  const auto j = std::clamp(static_cast<std::int64_t>(std::floor(place.y)), window.south, window.north - 2);
  const double u = place.x - static_cast<double>(i), v = place.y - static_cast<double>(j);
  const double start = raster.at(i, j);
  const double bend = u >= v ? raster.at(i + 1, j) : raster.at(i, j + 1);
  return start + std::max(u, v) * (bend - start) + std::min(u, v) * (raster.at(i + 1, j + 1) - bend);
}

}  // namespace

// The ray's height over the ground is linear between the columns, rows and diagonals that it crosses.
std::optional<double> hit_raster(const Raster& raster, const Ray& ray, double reach) {
  const Metres spacing = raster.window().spacing;
  const Vec2 start{ray.origin.x / spacing, ray.origin.y / spacing};
  const Vec2 rate{ray.direction.x / spacing, ray.direction.y / spacing};
  const auto clearance_at = [&](double distance) {
    return ray.at(distance).z - height_between_samples(raster, start + rate * distance);
  };
  std::array lines{LineCrossings(start.x, rate.x), LineCrossings(start.y, rate.y),
                   LineCrossings(start.x - start.y, rate.x - rate.y)};
  double from = 0;
  double before = clearance_at(0);
  while (before != 0 && from < reach) {
    LineCrossings& nearest = *std::ranges::min_element(lines, {}, &LineCrossings::next);
    const double to = std::min(nearest.next(), reach);
    const double after = clearance_at(to);
    if ((before > 0) != (after > 0)) {
      return from + (to - from) * (before / (before - after));
    }
    nearest.advance();
    from = to;
    before = after;
  }
  return before == 0 ? std::optional(from) : std::nullopt;
}

}  // namespace croft
