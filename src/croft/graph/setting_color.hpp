#pragma once

#include "croft/core/vectors.hpp"
#include "croft/graph/setting.hpp"

namespace croft {

/// The linear colour for one that is written as it looks on a screen: "#rrggbb", "#rgb", or [red, green, blue] from 0
/// to 1. Throws an Error for any other form.
Vec3 linear_color(const Setting& color);

}  // namespace croft
