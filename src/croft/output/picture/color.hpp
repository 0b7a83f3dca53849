#pragma once

#include "croft/core/vectors.hpp"
#include "croft/data/image.hpp"

namespace croft {

/// Linear red, green and blue, as x, y and z.
using Color = Vec3;

constexpr Color kWhite{1, 1, 1};

constexpr double luminance(Color color) { return dot(color, {0.2126, 0.7152, 0.0722}); }

Color to_color(Pixel pixel);
/// The nearest opaque pixel.
Pixel to_pixel(Color color);

/// The heat map's ramp, from night blue at 0 through purple and orange to pale yellow at 1. Its lightness rises evenly,
/// so it also reads in grey.
Color heat_color(double fraction);

}  // namespace croft
