#pragma once

#include <vector>

#include "croft/data/model.hpp"
#include "croft/graph/setting.hpp"

namespace croft {

/// Reads an asset's `godot`, `unity` and `unreal`, and removes them from its entry.
void take_engine_uses(Setting& entry, Asset& asset, std::vector<Diagnostic>& problems);

}  // namespace croft
