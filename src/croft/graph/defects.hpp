#pragma once

#include <optional>
#include <string>

#include "croft/graph/layout.hpp"

namespace croft {

/// The first thing in a result that is unsound, or is not as its layout promised the planner.
std::optional<std::string> find_defect(const Data& data, const Layout& layout);

}  // namespace croft
