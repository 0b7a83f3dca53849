#pragma once

#include <optional>

#include "croft/data/curve.hpp"

namespace croft {

enum class EasedAxes { all, height, plan };

/// `eased` first cuts the path into segments no longer than its radius divided by this.
constexpr double kEasingSteps = 8;

/// Rounds corners and irons out bumps: each place becomes the mean of the path within `radius` along it, weighted by
/// nearness. The radius shrinks towards the ends of an open path, which stay, and is at most a quarter of a closed one.
std::optional<Path> eased(const Path& path, Metres radius, EasedAxes axes);

}  // namespace croft
