#pragma once

#include <functional>
#include <map>
#include <set>

#include "croft/algorithms/navigation/walkable_tile.hpp"
#include "croft/world/world.hpp"

namespace croft {

/// An instance, or a mesh.
struct Collidable {
  std::shared_ptr<const Mesh> mesh;
  Affine map;
  /// In the world.
  Box bounds;
  bool is_solid = false;
  /// The output that it comes from.
  const Step* step = nullptr;
  /// Of an instance.
  const Asset* asset = nullptr;
  std::uint64_t id = 0;
  /// Of a waypoint: its attribute of that name, or the code of that.
  double network = 0;

  Vec3 pivot() const { return map.point({}); }
  /// In the world, facing outwards, and without those of water.
  std::vector<Triangle> triangles() const;
};

/// The colliders of a world's assets, which are made once for all its regions. It must not outlive the world.
struct AssetColliders {
  explicit AssetColliders(World& world);

  /// By the code of the asset's name. A mesh is made when it is first needed.
  std::map<double, Collidable> kinds;
  /// Of the widest, about its pivot.
  Metres radius = 0;
};

/// All that an export would collide as, and that reaches into a region. It must not outlive the world.
struct WorldCollision {
  WorldCollision(World& world, const Region& region, AssetColliders& colliders);

  /// Those that reach into a part of the region, until `see` returns false.
  void each_obstacle(const Region& part, const std::function<bool(const Obstacle&)>& see) const;
  /// Of the highest terrain there, or -infinity.
  Metres ground_height(Vec2 place) const;

  bool has_terrain = false;
  std::vector<TerrainPatch> terrain;
  std::vector<Collidable> bodies;
  /// The markers of that kind. They have no mesh.
  std::vector<Collidable> waypoints;
  /// Outputs with solids here that say nothing of a collider, and so have none.
  std::set<std::string> passable;
};

}  // namespace croft
