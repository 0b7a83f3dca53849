#pragma once

#include "croft/world/verify.hpp"

// The laws that tests hold the standard nodes to, for nodes that they have never seen.

namespace croft {

/// The outputs of scripts and plug-ins.
std::vector<Slot> custom_slots(const Plan& plan);

/// From now on, a script's or a plug-in's step is given its points in another order, and each time none at all too. It
/// throws an Error if a result is unsound, or is not as it declared.
void put_on_trial(Step& step, const Plan& plan);

/// Fails if a plug-in calls one of the C library's functions whose results change with the processor.
Trial trial_of_maths(const Plan& plan);

}  // namespace croft
