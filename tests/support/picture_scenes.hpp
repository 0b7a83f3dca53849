#pragma once

#include <functional>

#include "croft/output/picture/picture.hpp"

namespace croft::test {

/// Its map is 32 pixels a side, so pixel (x, y) is the square metre at (x, 31 - y).
constexpr Region kYard{0, 0, 32, 32};

inline Image map_of(const Scene& scene, PictureOptions options = {}) {
  options.view = View::map;
  options.width = 32;
  return draw(scene, options);
}

inline Pixel seen_at(const Image& map, int x, int y) { return map.at(x, 31 - y); }
inline int brightness(Pixel pixel) { return pixel.red + pixel.green + pixel.blue; }

/// "red", "green" or "blue" if that channel stands out, or else "dull".
inline std::string hue_of(Pixel pixel) {
  const auto leads = [](int one, int a, int b) { return one > 2 * std::max(a, b); };
  if (leads(pixel.red, pixel.green, pixel.blue)) {
    return "red";
  }
  if (leads(pixel.green, pixel.red, pixel.blue)) {
    return "green";
  }
  return leads(pixel.blue, pixel.red, pixel.green) ? "blue" : "dull";
}

inline Points point_at(Vec3 position, Vec3 scale = {1, 1, 1}) {
  Points points = Points::born_at(Buffer<std::uint64_t>(1, 1), position.x, position.y);
  points[Field::z] = position.z;
  points[Field::sx] = scale.x;
  points[Field::sy] = scale.y;
  points[Field::sz] = scale.z;
  return points;
}

inline Raster raster_of(const Window& window, const std::function<double(double, double)>& value) {
  Raster raster(window);
  for (auto j = window.south; j < window.north; ++j) {
    for (auto i = window.west; i < window.east; ++i) {
      raster.row(j)[i - window.west] = static_cast<float>(value(window.place(i), window.place(j)));
    }
  }
  return raster;
}

inline Chunk terrain_of(const Window& vertices, const std::function<double(double, double)>& height) {
  return {.terrain = {{"land", vertices, raster_of(vertices.grown(1), height)}}};
}

}  // namespace croft::test
