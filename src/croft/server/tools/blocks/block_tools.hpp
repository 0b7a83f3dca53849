#pragma once

#include "croft/server/tools/toolset.hpp"

// editor/src/api/tools/blocks.ts declares these.

namespace croft::server {

std::span<const ToolCommand> block_commands();
std::span<const ToolQuery> block_queries();

inline Toolset block_tools() { return {block_commands(), block_queries()}; }

}  // namespace croft::server
