#pragma once

#include <cstddef>

#include "croft/engine/evaluator.hpp"
#include "croft/engine/schedule.hpp"

namespace croft {

/// Throws an Error that names the step if more bytes of it are needed at once than the budget.
void check_memory(const Step& step, std::size_t bytes, const EvaluationOptions& options);

/// Throws an Error that names the first step of which so much is asked that it must be a mistake.
void check_amounts(const Plan& plan, const ByStep<Stage>& stages);

}  // namespace croft
