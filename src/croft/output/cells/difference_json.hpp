#pragma once

#include "croft/output/cells/difference.hpp"

namespace croft {

/// As `croft diff --json` prints it.
std::string difference_json(const Difference& difference);

}  // namespace croft
