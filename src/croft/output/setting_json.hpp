#pragma once

#include <nlohmann/json_fwd.hpp>

#include "croft/graph/setting.hpp"

namespace croft {

nlohmann::ordered_json setting_json(const Setting& setting);

}  // namespace croft
