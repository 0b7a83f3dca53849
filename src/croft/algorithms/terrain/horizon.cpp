#include "croft/algorithms/terrain/horizon.hpp"

#include <cmath>

#include "croft/algorithms/terrain/relief.hpp"
#include "croft/core/maths.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "croft/algorithms/terrain/horizon.cpp"
#include <hwy/foreach_target.h>

#include "croft/core/float_lanes-inl.hpp"

#ifndef CROFT_HORIZON_SIGHT
#define CROFT_HORIZON_SIGHT
namespace croft {
namespace {

/// Where a line of sight crosses a row or a column, between two samples.
struct Crossing {
  std::ptrdiff_t first, second;
  float share, per_metre;
};
using Sight = std::vector<Crossing>;

// Lower than any horizon, and its square is still a float.
constexpr float kNoHorizon = -1e6F;

}  // namespace
}  // namespace croft
#endif

HWY_BEFORE_NAMESPACE();
namespace croft::HWY_NAMESPACE {
namespace {

// The sine of the horizon's angle above the level.
template <class Step>
HWY_INLINE FloatLanes horizon_lanes(Step step, const float* heights, const Sight& sight) {
  const Floats d;
  const FloatLanes here = step.load(d, heights);
  FloatLanes steepest = floats(kNoHorizon);
  for (const Crossing& crossing : sight) {
    const FloatLanes first = step.load(d, heights + crossing.first);
    const FloatLanes across = (step.load(d, heights + crossing.second) - first) * floats(crossing.share);
    steepest = hn::Max(steepest, (first - here + across) * floats(crossing.per_metre));
  }
  steepest = hn::Min(steepest, floats(-kNoHorizon));
  return steepest / hn::Sqrt(floats(1) + steepest * steepest);
}

HWY_INLINE FloatLanes unit_lanes(FloatLanes value) {
  return hn::IfThenElseZero(value > floats(0), hn::Min(value, floats(1)));
}

void occlusion_row_kernel(const float* heights, std::span<const Sight> sights, std::span<float> out) {
  for_each_vector(Floats(), out.size(), [&](auto step) HWY_ATTR {
    FloatLanes sum = floats(0);
    for (std::size_t line = 0; line < sights.size(); line += 2) {
      const FloatLanes both =
          horizon_lanes(step, heights, sights[line]) + horizon_lanes(step, heights, sights[line + 1]);
      sum = sum + unit_lanes(both * floats(0.5F));
    }
    step.store(Floats(), sum * floats(2 / static_cast<float>(sights.size())), out.data());
  });
}

void sun_row_kernel(const float* heights, std::span<const Sight> sights, const Sunlight& light,
                    const std::array<const float*, 3>& normals, std::span<float> out) {
  const Floats d;
  const auto lanes = [](double value) HWY_ATTR { return floats(static_cast<float>(value)); };
  for_each_vector(d, out.size(), [&](auto step) HWY_ATTR {
    FloatLanes sum = floats(0);
    for (std::size_t index = 0; index < sights.size(); ++index) {
      const Vec3 sun = light.suns[index];
      const FloatLanes facing = step.load(d, normals[0]) * lanes(sun.x) + step.load(d, normals[1]) * lanes(sun.y) +
                                step.load(d, normals[2]) * lanes(sun.z);
      const FloatLanes clearance = lanes(sun.z) - horizon_lanes(step, heights, sights[index]);
      sum = sum + unit_lanes(facing) * unit_lanes(clearance * lanes(1 / light.softness) + floats(0.5F));
    }
    step.store(d, sum / lanes(static_cast<double>(std::max<std::size_t>(sights.size(), 1))), out.data());
  });
}

}  // namespace
}  // namespace croft::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace croft {
namespace {

HWY_EXPORT(occlusion_row_kernel);
HWY_EXPORT(sun_row_kernel);

constexpr int kOcclusionLines = 8;
constexpr int kSunsInADay = 12;
constexpr double kEarthsTilt = 23.44;
// Each step along a line of sight is at least a sample, and this share of the way so far.
constexpr double kOcclusionStride = 0.3, kShadowStride = 0.06;

// It has the nearest crossing, however short the reach.
Sight sight_along(Vec2 way, Metres reach, double stride, const Raster& heights) {
  const bool by_columns = std::abs(way.x) >= std::abs(way.y);
  const double major = by_columns ? way.x : way.y;
  if (major == 0) {
    return {};
  }
  const double sideways = (by_columns ? way.y : way.x) / std::abs(major);
  const std::ptrdiff_t ahead = (by_columns ? 1 : heights.stride()) * (major > 0 ? 1 : -1);
  const std::ptrdiff_t aside = by_columns ? heights.stride() : 1;
  const Metres pace = heights.window().spacing * std::sqrt(1 + sideways * sideways);
  const auto last = std::max<std::ptrdiff_t>(1, static_cast<std::ptrdiff_t>(reach / pace));
  Sight sight;
  for (std::ptrdiff_t steps = 0; steps < last;) {
    steps = std::min(last, steps + 1 + static_cast<std::ptrdiff_t>(stride * static_cast<double>(steps)));
    const double off = sideways * static_cast<double>(steps);
    const double before = std::floor(off);
    const std::ptrdiff_t first = steps * ahead + static_cast<std::ptrdiff_t>(before) * aside;
    sight.push_back({first, off > before ? first + aside : first, static_cast<float>(off - before),
                     static_cast<float>(1 / (pace * static_cast<double>(steps)))});
  }
  return sight;
}

}  // namespace

Raster occlusion_of(const Raster& heights, const Window& window, Metres reach) {
  std::vector<Sight> sights;
  for (int line = 0; line < kOcclusionLines; ++line) {
    const auto [sin, cos] = maths::sin_cos_degrees(180.0 * (line + 0.5) / kOcclusionLines);
    sights.push_back(sight_along({cos, sin}, reach, kOcclusionStride, heights));
    sights.push_back(sight_along({-cos, -sin}, reach, kOcclusionStride, heights));
  }
  const Raster own = heights.cropped(window);
  Raster result(window);
  for (std::int64_t j = window.south; j < window.north; ++j) {
    HWY_DYNAMIC_DISPATCH(occlusion_row_kernel)(own.row(j).data(), sights, result.row(j));
  }
  return result;
}

Sunlight day_of_sun(double latitude, double day) {
  const auto place = maths::sin_cos_degrees(latitude);
  // The December solstice comes ten days before the year's end.
  const auto season = maths::sin_cos_degrees(-kEarthsTilt * maths::sin_cos_degrees((day + 10) * 360 / 365).cos);
  const double mean = place.sin * season.sin;
  const double swing = place.cos * season.cos;
  Sunlight light{.softness = 0.1};
  if (mean + swing <= 0) {
    return light;
  }
  const double sunset = mean >= swing ? 180 : maths::acos(-mean / swing) * kDegreesPerRadian;
  for (int index = 0; index < kSunsInADay; ++index) {
    const auto hour = maths::sin_cos_degrees(sunset * ((2 * index + 1.0) / kSunsInADay - 1));
    light.suns.push_back(
        {-season.cos * hour.sin, place.cos * season.sin - place.sin * season.cos * hour.cos, mean + swing * hour.cos});
  }
  return light;
}

Raster sun_exposure_of(const Raster& heights, const Window& window, const Sunlight& light, Metres reach) {
  std::vector<Sight> sights;
  sights.reserve(light.suns.size());
  for (const Vec3 sun : light.suns) {
    sights.push_back(reach > 0 ? sight_along(sun.plan(), reach, kShadowStride, heights) : Sight{});
  }
  const Raster own = heights.cropped(window);
  const std::array<Raster, 3> normals = normals_of(heights, window);
  Raster result(window);
  for (std::int64_t j = window.south; j < window.north; ++j) {
    const std::array rows{normals[0].row(j).data(), normals[1].row(j).data(), normals[2].row(j).data()};
    HWY_DYNAMIC_DISPATCH(sun_row_kernel)(own.row(j).data(), sights, light, rows, result.row(j));
  }
  return result;
}

}  // namespace croft
#endif
