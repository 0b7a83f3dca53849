#pragma once

#include <string_view>

namespace croft::script {

/// The steps that Lua takes to try every way of matching the pattern, from each place in the text or, if `anchored`,
/// from its start. It stops at the first match, so it takes no more. Counting takes a step for each letter of the text
/// and of the pattern.
double steps_of_matching(std::string_view text, std::string_view pattern, bool anchored);

}  // namespace croft::script
