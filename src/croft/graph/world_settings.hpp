#pragma once

#include <cstdint>
#include <vector>

#include "croft/core/file_view.hpp"
#include "croft/core/region.hpp"
#include "croft/data/map_system.hpp"
#include "croft/data/model.hpp"
#include "croft/graph/bakes.hpp"
#include "croft/graph/overrides.hpp"

namespace croft {

/// What every node of a world may read.
struct WorldSettings {
  /// What is built unless another region is asked for, and the area of whole-area nodes that name none.
  /// kEverywhere if it has none.
  Region bounds;
  Metres spacing = 1;
  Metres cell_size = 256;
  std::uint64_t seed = 0;
  std::vector<Asset> assets;
  std::vector<TerrainMaterial> materials;
  /// The world's own file, beside which its paint lies.
  std::string file;
  FileView files;
  /// Neither is ever null.
  std::shared_ptr<const Bakes> bakes = std::make_shared<Bakes>();
  std::shared_ptr<const Overrides> overrides = std::make_shared<Overrides>();
  /// What the world's metres are on the Earth, if it has a geographic origin.
  MapSystem map;

  bool has_bounds() const { return bounds != kEverywhere; }
};

}  // namespace croft
