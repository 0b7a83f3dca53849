#pragma once

#include <cstdint>

#include "croft/graph/node_settings.hpp"

namespace croft {

/// A parameter's setting with "$name", "@value" and other expressions for one value worked out, and then checked.
/// Expressions over points or samples stay as they are. Throws an Error.
Setting settle_parameter(const Pin& pin, const Setting& setting, std::uint64_t salt, Surroundings& surroundings);

}  // namespace croft
