#pragma once

#include "croft/data/curve.hpp"

namespace croft {

/// Round corners and ends stray no further than this from a true arc.
constexpr Metres kArcTolerance = 0.01;

struct OutlineStyle {
  /// Added all round. If it is negative it is taken away.
  Metres margin = 0;
  /// Mitred corners and square ends, in place of round ones. A turn of more than 120° is squared off.
  bool sharp = false;
  /// Whether a closed curve stands for its area, and not for its corridor.
  bool areas = true;
};

/// The areas that the curves cover together, with the margin: their edges have no width, and take heights and
/// attributes from the places that they run beside. Otherwise they are as those of `united`.
Curves outlines_of(const Curves& curves, const OutlineStyle& style);

}  // namespace croft
