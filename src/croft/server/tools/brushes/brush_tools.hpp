#pragma once

#include "croft/server/tools/toolset.hpp"

namespace croft::server {

/// What the brushes and the layers panel ask for, as editor/src/api/tools/brushes.ts declares it.
Toolset brush_tools();

}  // namespace croft::server
