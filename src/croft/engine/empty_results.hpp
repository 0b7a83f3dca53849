#pragma once

#include "croft/engine/evaluator.hpp"

namespace croft {

/// For a slot that gave no points: adds a warning at the node upstream where their count fell to 0.
void warn_of_no_points(Evaluator& evaluator, Slot slot);

}  // namespace croft
