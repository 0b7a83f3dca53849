#pragma once

#include "croft/server/tools/toolset.hpp"

namespace croft::server {

/// The plan view and the walk. editor/src/api/tools/walls.ts declares their forms.
Toolset wall_tools();

}  // namespace croft::server
