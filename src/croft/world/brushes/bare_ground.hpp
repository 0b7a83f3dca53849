#pragma once

#include <string>

#include "croft/world/edits/written_world.hpp"

// What a path or a clearing does besides taking the ground from the layers of its group.

namespace croft {

/// Masks the layer out of the scatters and the presets whose plants are in no layer of that group.
FileView clear_other_plants(const WrittenWorld& world, const std::string& layer);

/// Lays a new material on the terrain under the layer. A terrain that had none gets grass and rock first.
FileView lay_ground_material(const WrittenWorld& world, const std::string& layer, const std::string& color);

/// Takes back both, so that the layer can go.
FileView without_bare_ground(const WrittenWorld& world, const std::string& layer);

}  // namespace croft
