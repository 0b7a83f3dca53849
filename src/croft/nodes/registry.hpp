#pragma once

#include "croft/graph/node.hpp"

namespace croft {

/// Every built-in node. The build lists them: each file `nodes/FAMILY/NAME.cpp` defines `croft::nodes::NAME::kType`.
NodeTypes standard_nodes();

}  // namespace croft
