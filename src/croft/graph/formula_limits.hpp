#pragma once

#include "croft/graph/formula.hpp"

namespace croft {

/// No part of the formula's result is further from 0 than this, on points that keep to `spill`. It is huge or
/// infinite where interval arithmetic finds no bound.
double largest_result(const Formula& formula, const Spill& spill);

}  // namespace croft
