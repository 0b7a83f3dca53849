#pragma once

#include <string>
#include <vector>

#include "croft/graph/node.hpp"

namespace croft::test {

/// Runs the node's example in the playground, and returns each law that it breaks.
std::vector<std::string> broken_laws(const NodeType& type);

}  // namespace croft::test
