#include "croft/algorithms/terrain/runoff.hpp"

#include <cmath>
#include <ranges>

#include "croft/algorithms/terrain/rows.hpp"
#include "croft/core/maths.hpp"

namespace croft {
namespace {

// Level ground is not endlessly wet.
constexpr double kLeastSlope = 0.005;

// Where a value lies between two others, on a scale of logarithms, from 0 to 1.
struct LogScale {
  double low, high;
  double span = maths::log(high / low);

  float operator()(double value) const {
    return value <= low ? 0 : value >= high ? 1 : static_cast<float>(maths::log(value / low) / span);
  }
};

}  // namespace

Raster catchments(const Raster& heights, const DrainageOptions& options, int tries) {
  const Window window = heights.window();
  Buffer<std::uint32_t> total(window.size(), 0);
  Buffer<std::uint32_t> upstream(window.size(), 0);
  for (int attempt = 0; attempt < tries; ++attempt) {
    DrainageOptions own = options;
    own.random = {options.random.bits(attempt)};
    const Drainage drainage(heights, own);
    drainage.for_each_system([&](std::span<const Drainage::Cell> cells) {
      for (const Drainage::Cell cell : cells | std::views::reverse) {
        const std::uint32_t count = upstream[cell] + 1;
        upstream[drainage.receiver(cell)] += count;
        upstream[cell] = 0;
        total[cell] += count;
      }
    });
  }
  const double each = window.spacing * window.spacing;
  return parallel_raster(window, [&](std::int64_t i, std::int64_t j) {
    return static_cast<float>(each * total[(j - window.south) * window.width() + (i - window.west)] / tries);
  });
}

Raster flow_mask(const Raster& catchments) {
  const Metres spacing = catchments.window().spacing;
  const LogScale scale{1e2, 1e6};
  return parallel_raster(catchments.window(), [&](std::int64_t i, std::int64_t j) {
    return scale(catchments.at(i, j) - spacing * spacing);
  });
}

Raster wetness_mask(const Raster& heights, const Raster& catchments) {
  const Window window = heights.window();
  const LogScale scale{maths::exp(3), maths::exp(13)};
  return parallel_raster(window, [&](std::int64_t i, std::int64_t j) {
    const auto rise = [&](int east, int north) {
      const std::int64_t west_end = std::max(i - east, window.west);
      const std::int64_t east_end = std::min(i + east, window.east - 1);
      const std::int64_t south_end = std::max(j - north, window.south);
      const std::int64_t north_end = std::min(j + north, window.north - 1);
      return (double{heights.at(east_end, north_end)} - heights.at(west_end, south_end)) /
             window.place(std::max<std::int64_t>(1, east_end - west_end + north_end - south_end));
    };
    const double slope = length(Vec2{rise(1, 0), rise(0, 1)});
    return scale(catchments.at(i, j) / window.spacing / std::max(slope, kLeastSlope));
  });
}

}  // namespace croft
