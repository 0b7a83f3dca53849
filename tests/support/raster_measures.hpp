#pragma once

#include <algorithm>
#include <cmath>

#include "croft/data/raster.hpp"

namespace croft::test {

/// The greatest `value(i, j)` in a window.
template <class Value>
double greatest_in(const Window& window, const Value& value) {
  double greatest = -kInfinity;
  for (std::int64_t j = window.south; j < window.north; ++j) {
    for (std::int64_t i = window.west; i < window.east; ++i) {
      greatest = std::max<double>(greatest, value(i, j));
    }
  }
  return greatest;
}

inline double greatest_gap(const Raster& a, const Raster& b, const Window& window) {
  return greatest_in(window, [&](auto i, auto j) { return std::abs(a.at(i, j) - b.at(i, j)); });
}

}  // namespace croft::test
