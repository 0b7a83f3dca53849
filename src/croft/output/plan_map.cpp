#include "croft/output/plan_map.hpp"

#include <algorithm>
#include <cmath>

namespace croft {
namespace {

constexpr int kPlanPixels = 1024;

int pixels_in(double count) { return std::max(1, static_cast<int>(std::round(count))); }

}  // namespace

PlanMap::PlanMap(const Region& region, Pixel background)
    : region_(region),
      pixel_(std::max(region.width(), region.height()) / kPlanPixels),
      image_(Image::blank(pixels_in(region.width() / pixel_), pixels_in(region.height() / pixel_))) {
  std::ranges::fill(image_.pixels, background);
}

void PlanMap::fill(const Region& part, Pixel color) {
  const auto edge = [&](Metres offset) {
    return static_cast<int>(std::round(std::clamp(offset / pixel_, -2.0, kPlanPixels + 2.0)));
  };
  const int left = edge(part.west - region_.west);
  const int top = edge(region_.north - part.north);
  const int right = std::min(std::max(edge(part.east - region_.west), left + 1), image_.width);
  const int bottom = std::min(std::max(edge(region_.north - part.south), top + 1), image_.height);
  const auto blend = [&](std::uint8_t under, std::uint8_t over) {
    return static_cast<std::uint8_t>(under + (over - under) * color.alpha / 255);
  };
  for (int y = std::max(top, 0); y < bottom; ++y) {
    for (int x = std::max(left, 0); x < right; ++x) {
      Pixel& pixel = image_.at(x, y);
      pixel = {blend(pixel.red, color.red), blend(pixel.green, color.green), blend(pixel.blue, color.blue)};
    }
  }
}

void PlanMap::outline(const Region& part, Pixel color, int pixels) {
  const Metres width = pixels * pixel_;
  fill({part.west, part.south, part.west + width, part.north}, color);
  fill({part.east - width, part.south, part.east, part.north}, color);
  fill({part.west, part.south, part.east, part.south + width}, color);
  fill({part.west, part.north - width, part.east, part.north}, color);
}

void PlanMap::dot(Vec2 place, Pixel color) {
  fill(Region{place.x, place.y, place.x, place.y}.grown(1.5 * pixel_), color);
}

}  // namespace croft
