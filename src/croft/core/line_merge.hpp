#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace croft {

/// `base` with the changes that lead to `mine` and those that lead to `theirs`, line by line. Nothing if the two change
/// the same line in different ways, or add different lines in the same place.
std::optional<std::string> merged_lines(std::string_view base, std::string_view mine, std::string_view theirs);

}  // namespace croft
