#pragma once

#include "croft/server/tools/toolset.hpp"

namespace croft::server {

/// For the curve tool and the palette. editor/src/api/tools/curves.ts declares them.
Toolset curve_tools();

/// The answer to the query `curves`.
Json curves_json(const Version& version, const Json& given, Arrays& arrays);

}  // namespace croft::server
