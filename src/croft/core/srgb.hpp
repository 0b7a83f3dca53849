#pragma once

#include "croft/core/maths.hpp"

namespace croft {

/// Of one channel, from 0 to 1.
inline double linear_from_srgb(double shown) {
  return shown <= 0.04045 ? shown / 12.92 : maths::pow((shown + 0.055) / 1.055, 2.4);
}

inline double srgb_from_linear(double light) {
  return light <= 0.0031308 ? light * 12.92 : 1.055 * maths::pow(light, 1 / 2.4) - 0.055;
}

}  // namespace croft
