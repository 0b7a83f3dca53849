#pragma once

#include "croft/algorithms/blocks/block_shapes.hpp"
#include "croft/server/json.hpp"
#include "croft/world/block_edits.hpp"

// The parts of the block commands. Each throws an Error for a value that cannot be.

namespace croft::server {

/// From `shape`, `size` and `sides`.
BlockShape block_shape_from(const Json& command);
BooleanOperation block_mode_from(const Json& mode);
/// From `vertices`, `edges` and `faces`.
Selection block_parts_from(const Json& command);

/// What the command `reshape_block` makes of a solid that has that placement in the world.
Solid reshaped_by(const Json& command, const Solid& solid, const Affine& placement);

}  // namespace croft::server
