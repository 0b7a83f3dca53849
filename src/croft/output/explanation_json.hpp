#pragma once

#include <nlohmann/json_fwd.hpp>

#include "croft/world/explain.hpp"

// As `croft explain --json` prints them.

namespace croft {

nlohmann::ordered_json explanation_json(const Explanation& explanation);
/// With all that each node on its way went by.
nlohmann::ordered_json explanation_json(const Fate& instance);

}  // namespace croft
