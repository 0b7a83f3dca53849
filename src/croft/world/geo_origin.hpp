#pragma once

#include <vector>

#include "croft/data/map_system.hpp"
#include "croft/graph/setting.hpp"

namespace croft {

/// What the world's metres are on the Earth, from `geo_origin` in `[world]`.
MapSystem read_geo_origin(const Setting& origin, std::vector<Diagnostic>& problems);

}  // namespace croft
