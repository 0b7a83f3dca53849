#pragma once

#include <map>

#include "croft/engine/chunk.hpp"
#include "croft/output/catalog.hpp"

namespace croft {

/// One coloured mesh that stands for all of a chunk in the distance, relative to its cell's south-west corner.
struct Proxy {
  std::vector<std::array<float, 3>> positions;
  /// Linear.
  std::vector<std::array<std::uint8_t, 4>> colors;
  std::vector<std::uint32_t> indices;
};

/// Safe for many threads.
class ProxyMaker {
 public:
  explicit ProxyMaker(const Catalog& catalog);

  /// Coarse terrain, and the largest instances and meshes, in some ten thousand triangles.
  Proxy make(const Chunk& chunk) const;

 private:
  struct StandIn {
    ModelPart shape;
    Metres size = 0;
  };

  void add_terrain(const TerrainPatch& patch, Vec3 origin, ModelPart& all) const;
  ModelPart instances_of(const Chunk& chunk, Vec3 origin) const;

  /// By the code of the asset's name.
  std::map<double, StandIn> stand_ins_;
  std::vector<std::array<float, 4>> ground_colors_;
};

}  // namespace croft
