#pragma once

#include <initializer_list>

#include "croft/algorithms/raster/morphology.hpp"
#include "croft/graph/node.hpp"

/// What the nodes that look around each sample of a mask share.
namespace croft::nodes::mask_reach {

inline constexpr Input<Raster> kMask{"mask", "A mask, or any raster.", {.items = Items::each}};
inline constexpr Param<Metres> kRadius{
    "radius", "Of the disc around each sample, with its rim.", {.min = 0, .max = 1e6, .unit = "m"}};
inline constexpr Output<Raster> kResult{"result", "The new mask."};

/// A length in the mask's samples. Throws an Error if the node, which reads `times` as far, would read too far.
double in_samples(const Setup& setup, const Param<Metres>& length, double times = 1);

/// Takes those extremes over the disc, one after the other.
Evaluate prepare_extremes(Setup& setup, std::initializer_list<Extreme> extremes);

}  // namespace croft::nodes::mask_reach
