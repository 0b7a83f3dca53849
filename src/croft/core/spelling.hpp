#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace croft {

/// The remedy for an unknown name: `did you mean "density"?` if a known one is close, else the list to choose from.
std::string suggest(std::string_view unknown, const std::vector<std::string>& known);

/// In double quotes.
std::string in_quotes(std::string_view text);

}  // namespace croft
