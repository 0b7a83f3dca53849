#pragma once

#include <span>

// Plain loops over many numbers, in vectors. There must be room at `to` for as many as there are.

namespace croft {

void widen(std::span<const float> from, double* to);

/// Those that no float can hold become 0, and so does -0. Returns whether all could be held.
bool narrow(std::span<const double> from, float* to);

}  // namespace croft
