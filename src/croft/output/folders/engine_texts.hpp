#pragma once

#include <map>
#include <string_view>

namespace croft {

/// The scripts and notes under engines/, which the build puts into the library, by their names without the ending.
const std::map<std::string_view, std::string_view>& engine_texts();

}  // namespace croft
