#pragma once

#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "croft/algorithms/mesh/mesh_index.hpp"
#include "croft/algorithms/points/poses.hpp"

// Meshes as they are seen from above.

namespace croft {

/// A face this far under the ground still counts as lying on it.
constexpr Metres kFlushWithGround = 0.001;

/// Meshes, which must outlive this, somewhere in the world.
struct PlacedMeshes {
  const MeshIndex* index = nullptr;
  /// None if they are in the world's coordinates already.
  std::optional<Pose> pose;
  std::uint64_t id = 0;

  /// Holds their shadow, edges included.
  Region shadow() const;
  /// Shows at least each face that touches the region, in no promised order.
  void faces_near(const Region& region, const std::function<void(const Triangle&, const Material&)>& see) const;
};

/// The height of the face at a place in its shadow, edges included. No place slips between faces that share an edge.
std::optional<Metres> height_in(const Triangle& face, Vec2 place);

struct TopFace {
  Metres height = -kInfinity;
  /// Of length 1, and upwards whichever way the face is wound.
  Vec3 normal{0, 0, 1};
  /// Null if there is no face.
  const Material* material = nullptr;
};

/// For each point, the highest face straight above it or level with it. A tie goes to the lower id.
std::vector<TopFace> top_faces(std::span<const PlacedMeshes> placed, const Points& points);

}  // namespace croft
