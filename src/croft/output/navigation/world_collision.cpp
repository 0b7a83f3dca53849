#include "croft/output/navigation/world_collision.hpp"

#include <algorithm>
#include <map>

#include "croft/algorithms/booleans/collision.hpp"
#include "croft/algorithms/mesh/colliders.hpp"
#include "croft/algorithms/raster/sampling.hpp"

namespace croft {
namespace {

// An instance is found by its pivot, so those outside the region are looked at too, up to this far.
constexpr Metres kFurthestPivot = 200;

bool reaches(const Box& box, const Region& region) {
  return box.max.x >= region.west && box.min.x <= region.east && box.max.y >= region.south && box.min.y <= region.north;
}

std::vector<Slot> products_of_kind(World& world, Product kind) {
  std::vector<Slot> slots = world.products();
  std::erase_if(slots, [&](Slot slot) { return world.plan().steps[slot.step].type->product != kind; });
  return slots;
}

void for_each_chunk(World& world, Product kind, const Region& near, const std::function<void(const Chunk&)>& see) {
  const Region region = overlap(near, world.settings().bounds);
  const std::vector<Slot> slots = products_of_kind(world, kind);
  if (!region.empty() && !slots.empty()) {
    const auto take = [&](const Chunk& chunk) -> InOrder { return [&see, chunk] { see(chunk); }; };
    build(world.evaluator(), slots, {.region = region, .cell_size = world.settings().cell_size, .take = take});
  }
}

// Convex pieces that are cut from a solid have its shape, so only a mesh's own stand in for it.
void add_meshes(const Step& step, const Meshes& meshes, const Region& region, WorldCollision& collision) {
  for (std::size_t row = 0; row < meshes.size(); ++row) {
    const std::shared_ptr<const Mesh>& mesh = meshes.shared(row);
    const MeshCollider collider = collider_of(meshes, row);
    if (collider == MeshCollider::pieces && !mesh->collision.empty()) {
      for (const Mesh& piece : mesh->collision) {
        collision.bodies.push_back({{mesh, &piece}, {}, bounds_of(piece), true, &step});
      }
    } else if (const Box bounds = bounds_of(*mesh); !reaches(bounds, region)) {
      continue;
    } else if (collider != MeshCollider::none) {
      collision.bodies.push_back({mesh, {}, bounds, is_closed(*mesh), &step});
    } else if (meshes.rows.attributes.find(kColliderAttribute) == nullptr && is_closed(*mesh)) {
      collision.passable.insert(step.node);
    }
  }
}

void add_instances(World& world, const Region& region, AssetColliders& colliders, WorldCollision& collision) {
  std::map<std::string, const Step*> spawns;
  double scale = 1;
  for (const Slot slot : products_of_kind(world, Product::instances)) {
    spawns[world.plan().steps[slot.step].node] = &world.plan().steps[slot.step];
    scale = std::max(scale, world.plan().layout(slot).spill.scale);
  }
  const auto add = [&](const InstanceBatch& batch, std::size_t row) {
    const Points& points = batch.points;
    Collidable& kind = colliders.kinds.at(points.attributes.find(kAssetAttribute)->parts[0][row]);
    if (!kind.mesh) {
      kind.mesh = std::make_shared<const Mesh>(collider_mesh(*kind.asset));
      kind.bounds = bounds_of(*kind.mesh);
      kind.is_solid = is_closed(*kind.mesh);
    }
    const bool is_waypoint = kind.asset->marker == "waypoint";
    if (is_waypoint || kind.mesh->face_count() > 0) {
      const Affine map = Affine::from(points.position(row), points.rotation(row), points.scale(row));
      const Values* networks = points.attributes.find("network");
      const Box bounds = bounds_of(is_waypoint ? Box{{}, {}} : kind.bounds, map);
      if (reaches(bounds, region)) {
        (is_waypoint ? collision.waypoints : collision.bodies)
            .push_back({kind.mesh, map, bounds, kind.is_solid, spawns.at(batch.node), kind.asset, points.ids[row],
                        networks != nullptr ? networks->parts[0][row] : 0});
      }
    }
  };
  const Region pivots = region.grown(colliders.radius > 0 ? std::min(scale * colliders.radius, kFurthestPivot) : 0);
  for_each_chunk(world, Product::instances, pivots, [&](const Chunk& chunk) {
    for (const InstanceBatch& batch : chunk.instances) {
      for (std::size_t row = 0; row < batch.points.size; ++row) {
        add(batch, row);
      }
    }
  });
}

bool each_of_terrain(const TerrainPatch& patch, const Region& part, const std::function<bool(const Obstacle&)>& see) {
  const Window window = overlap(patch.vertices, Window::around(part, patch.vertices.spacing));
  const auto at = [&](std::int64_t i, std::int64_t j) {
    return Vec3{window.place(i), window.place(j), patch.heights.at(i, j)};
  };
  for (std::int64_t j = window.south; j + 1 < window.north; ++j) {
    for (std::int64_t i = window.west; i + 1 < window.east; ++i) {
      const bool is_hole = patch.holes && patch.holes->at(i, j) != 0;
      if (!is_hole &&
          (!see({{at(i, j), at(i + 1, j), at(i + 1, j + 1)}}) || !see({{at(i, j), at(i + 1, j + 1), at(i, j + 1)}}))) {
        return false;
      }
    }
  }
  return true;
}

}  // namespace

std::vector<Triangle> Collidable::triangles() const {
  const bool mirrors = map.determinant() < 0;
  std::vector<Triangle> all;
  for (std::size_t face = 0; face < mesh->face_count(); ++face) {
    if (mesh->materials[mesh->face_materials[face]].surface != "water") {
      const auto [a, b, c] = mesh->face(face);
      all.push_back({map.point(a), map.point(mirrors ? c : b), map.point(mirrors ? b : c)});
    }
  }
  return all;
}

AssetColliders::AssetColliders(World& world) {
  // Planning may add to the assets.
  world.products();
  for (const Asset& asset : world.settings().assets) {
    kinds[text_code(asset.name)].asset = &asset;
    radius = asset.collider != Collider::none ? std::max(radius, collider_radius(asset)) : radius;
  }
}

WorldCollision::WorldCollision(World& world, const Region& region, AssetColliders& colliders) {
  const std::vector<Slot> grounds = products_of_kind(world, Product::terrain);
  has_terrain = !grounds.empty();
  Metres spacing = world.settings().spacing;
  for (const Slot slot : grounds) {
    spacing = std::max(spacing, world.plan().layout(slot).spacing);
  }
  for_each_chunk(world, Product::terrain, region.grown(2 * spacing), [&](const Chunk& chunk) {
    terrain.insert(terrain.end(), chunk.terrain.begin(), chunk.terrain.end());
  });
  // A mesh belongs to the place of its middle, however far it reaches, so they do not come through a build.
  for (const Slot slot : products_of_kind(world, Product::meshes)) {
    add_meshes(world.plan().steps[slot.step], world.evaluator().meshes_near(slot, region), region, *this);
  }
  add_instances(world, region, colliders, *this);
}

void WorldCollision::each_obstacle(const Region& part, const std::function<bool(const Obstacle&)>& see) const {
  if (!std::ranges::all_of(terrain, [&](const TerrainPatch& patch) { return each_of_terrain(patch, part, see); })) {
    return;
  }
  for (const Collidable& body : bodies) {
    for (const Triangle& triangle : reaches(body.bounds, part) ? body.triangles() : std::vector<Triangle>()) {
      if (reaches(bounds_of(triangle), part) &&
          !see({triangle, body.is_solid ? ObstacleKind::solid : ObstacleKind::sheet})) {
        return;
      }
    }
  }
}

Metres WorldCollision::ground_height(Vec2 place) const {
  Metres height = -kInfinity;
  for (const TerrainPatch& patch : terrain) {
    const Window& window = patch.vertices;
    if (reaches({{place.x, place.y, 0}, {place.x, place.y, 0}},
                {window.place(window.west), window.place(window.south), window.place(window.east - 1),
                 window.place(window.north - 1)})) {
      height = std::max(height, sample(patch.heights, {&place.x, 1}, {&place.y, 1})[0]);
    }
  }
  return height;
}

}  // namespace croft
