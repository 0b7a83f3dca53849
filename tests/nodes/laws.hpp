#pragma once

#include <string>
#include <vector>

#include "croft/engine/totals.hpp"
#include "croft/graph/node.hpp"

namespace croft::test {

/// Runs the node's example in the playground, and returns each law that it breaks.
std::vector<std::string> broken_laws(const NodeType& type);

/// Of every bit that the example gives at the places where the laws are tried.
Digest example_digest(const NodeType& type);

}  // namespace croft::test
