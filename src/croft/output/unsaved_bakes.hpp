#pragma once

#include <map>

#include "croft/output/baking.hpp"

namespace croft {

struct UnsavedBakes {
  FileView files;
  std::vector<Baked> done;
};

/// Bakes each of those spawns in its region, and writes nothing to disk. Throws an Error.
UnsavedBakes bake_spawns(World& world, const std::map<std::string, Region>& regions);

}  // namespace croft
