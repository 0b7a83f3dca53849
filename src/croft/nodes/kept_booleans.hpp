#pragma once

#include <cstdint>

#include "croft/algorithms/booleans/booleans.hpp"

namespace croft::nodes {

/// The same as `boolean_of`. The process remembers the work of the latest long chains by `key`, such as a node's salt,
/// so that the next version of a world computes again only what an edit touched. Safe for many threads.
Solid boolean_again(std::uint64_t key, std::span<const BooleanStep> steps);

}  // namespace croft::nodes
