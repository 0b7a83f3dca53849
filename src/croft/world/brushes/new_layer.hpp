#pragma once

#include <string>
#include <vector>

#include "croft/world/edits/written_world.hpp"

namespace croft {

struct NewLayer {
  /// "plants", "forest", "meadow", "rocks", "path", "clearing" or "mask".
  std::string kind;
  /// Empty for one that is made from the kind.
  std::string name;
  /// What it plants, in equal shares. Empty for what its network does.
  std::vector<std::string> assets;
  /// Of a path's ground, as "#rrggbb". Empty for that of earth.
  std::string color;
};

/// An unpainted layer, with the terrain, the network and the materials that it needs. All but a plain mask are in the
/// group "cover": plants above the other plants, and paths and clearings above those.
Made add_painted_layer(const WrittenWorld& world, const NewLayer& wanted);

}  // namespace croft
