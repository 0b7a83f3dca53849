#pragma once

#include <functional>

#include "croft/graph/setup.hpp"

namespace croft {

/// Of the node's type, salt and parameters, and of the world's seed and spacing.
Signature signature_of(const NodeType& type, const SettledNode& node, const WorldSettings& world);

/// Calls `prepare`, and adds to the step's signature all that it learns from its surroundings.
void prepare_signed(Step& step, std::size_t index, const SettledNode& node, Surroundings& surroundings,
                    const std::function<Evaluate(Setup&)>& prepare);

}  // namespace croft
