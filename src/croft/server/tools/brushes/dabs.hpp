#pragma once

#include "croft/algorithms/raster/brush.hpp"
#include "croft/server/json.hpp"

namespace croft::server {

/// Of the command `brush`: one for each dab. Throws an Error if it makes no sense.
std::vector<Brush> brushes_from(const Json& command);

}  // namespace croft::server
