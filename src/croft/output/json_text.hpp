#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>

namespace croft {

/// On one line, unless it is given an indent. Bytes that are not UTF-8, which a user's text may hold, are replaced.
std::string json_text(const nlohmann::ordered_json& json, int indent = -1);

}  // namespace croft
