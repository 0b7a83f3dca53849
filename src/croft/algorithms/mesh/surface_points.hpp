#pragma once

#include <cstdint>
#include <vector>

#include "croft/algorithms/mesh/mesh_index.hpp"
#include "croft/algorithms/points/patterns.hpp"

namespace croft {

/// Faces are halved until no edge is longer than this, so that a region costs little however large they are.
constexpr Metres kSurfacePatchSize = 8;

struct SurfacePoints {
  std::vector<std::uint64_t> ids;
  std::vector<Vec3> positions;
  /// Of length 1, and blended where the mesh is smooth.
  std::vector<Vec3> normals;
  std::vector<std::uint32_t> meshes;
};

/// Those that lie in the region, of `density` random points for each square metre of the meshes' faces. A higher
/// density adds points and moves none. Throws an Error if they are too many to hold.
SurfacePoints surface_points(const MeshIndex& index, const Region& region, double density, const PatternKeys& keys);

}  // namespace croft
