#include "croft/algorithms/terrain/stamping.hpp"

#include <cmath>
#include <limits>

#include "croft/algorithms/terrain/cubic.hpp"

namespace croft {
namespace {

double stamped(StampBlend blend, double ground, double height, double base) {
  switch (blend) {
    case StampBlend::add:
      return ground + height;
    case StampBlend::subtract:
      return ground - height;
    case StampBlend::max:
      return std::max(ground, base + height);
    case StampBlend::min:
      return std::min(ground, base + height);
    case StampBlend::replace:
      break;
  }
  return base + height;
}

// At a place that runs from -1 to 1 each way.
double stamp_weight(const Stamp& stamp, Vec2 place) {
  const auto eased = [&](double out) {
    if (out > 1 || out <= 1 - stamp.softness) {
      return out > 1 ? 0.0 : 1.0;
    }
    const double t = (1 - out) / stamp.softness;
    return t * t * (3 - 2 * t);
  };
  return stamp.shape == StampShape::ellipse ? eased(length(place))
                                            : eased(std::abs(place.x)) * eased(std::abs(place.y));
}

}  // namespace

Region bounds_of(const StampPose& pose) {
  const double east = std::abs(pose.along.x * pose.extent.x) + std::abs(pose.along.y * pose.extent.y);
  const double north = std::abs(pose.along.y * pose.extent.x) + std::abs(pose.along.x * pose.extent.y);
  return {pose.center.x - east, pose.center.y - north, pose.center.x + east, pose.center.y + north};
}

void press(const Stamp& stamp, const StampPose& pose, Raster& heights, Raster& cover) {
  constexpr double kLargestFloat = std::numeric_limits<float>::max();
  const Window window = heights.window();
  const Region near = overlap(bounds_of(pose).grown(window.spacing), window.region());
  if (near.empty() || pose.extent.x == 0 || pose.extent.y == 0) {
    return;
  }
  const Window touched = Window::within(near, window.spacing);
  const CubicGrid grid{stamp.image->samples.data(), stamp.image->width, stamp.image->height};
  for (std::int64_t j = touched.south; j < touched.north; ++j) {
    for (std::int64_t i = touched.west; i < touched.east; ++i) {
      const Vec2 off = Vec2{window.place(i), window.place(j)} - pose.center.plan();
      const Vec2 place{dot(off, pose.along) / pose.extent.x, cross(pose.along, off) / pose.extent.y};
      if (const double weight = stamp_weight(stamp, place); weight > 0) {
        const float sample = std::clamp(grid.at(static_cast<float>((1 + place.x) / 2 * (grid.width - 1)),
                                                static_cast<float>((1 - place.y) / 2 * (grid.height - 1))),
                                        stamp.lowest, stamp.highest);
        float& ground = heights.row(j)[i - window.west];
        const double full =
            stamped(stamp.blend, ground, (stamp.offset + stamp.factor * sample) * pose.extent.z, pose.center.z);
        ground =
            static_cast<float>(std::clamp(ground + weight * (full - ground), -kLargestFloat, kLargestFloat)) + 0.0F;
        float& covered = cover.row(j)[i - window.west];
        covered = std::max(covered, static_cast<float>(weight));
      }
    }
  }
}

}  // namespace croft
