#pragma once

#include "croft/engine/digest.hpp"

namespace croft {

struct BuildTotals {
  std::uint64_t instances = 0;
  std::uint64_t terrain_samples = 0;
  std::uint64_t mesh_faces = 0;
  /// Of all grids.
  std::uint64_t cells = 0;
  /// Those that had to be evaluated, and were not kept from an earlier build.
  std::uint64_t cells_built = 0;
  Digest digest;

  BuildTotals& operator+=(const BuildTotals& other) {
    instances += other.instances;
    terrain_samples += other.terrain_samples;
    mesh_faces += other.mesh_faces;
    cells += other.cells;
    cells_built += other.cells_built;
    digest += other.digest;
    return *this;
  }
};

}  // namespace croft
