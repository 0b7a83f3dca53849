#pragma once

#include "croft/data/image.hpp"
#include "croft/output/cells/stored_build.hpp"

namespace croft {

/// How many instances differ, in each way.
struct Changes {
  std::uint64_t added = 0, removed = 0;
  std::uint64_t moved = 0;
  /// In the same place, with another rotation, scale, asset or attribute.
  std::uint64_t altered = 0;

  std::uint64_t total() const { return added + removed + moved + altered; }
};

struct CellChanges {
  Changes instances;
  bool terrain = false, meshes = false, curves = false;
};

/// How one build differs from another. Instances are matched by id, and counted under their newer asset and cell.
struct Difference {
  Changes all;
  std::map<std::string, Changes> by_asset;
  std::map<CellName, CellChanges> by_cell;
  /// Whether a model or a material looks different, or has come or gone.
  bool catalog = false;
  /// From above: added in green, removed in red, moved in amber, altered in violet; changed terrain in blue.
  Image map;

  bool empty() const { return by_cell.empty() && !catalog; }
};

/// Reads only the cells whose content differs.
Difference compare_builds(const StoredBuild& before, const StoredBuild& after);

}  // namespace croft
