#pragma once

#include <cstdint>

#include "croft/graph/node_settings.hpp"

namespace croft {

/// A parameter's setting with "$name", "@value" and other expressions for one value worked out, and then checked.
/// Expressions over points or samples stay as they are. Throws an Error.
Setting settle_parameter(const Pin& pin, const Setting& setting, std::uint64_t salt, Surroundings& surroundings,
                         bool is_in_preset);

/// One row's value. A bool becomes a number unless it is to be kept.
Setting setting_from(const Values& values, std::size_t row, bool keep_booleans);

}  // namespace croft
