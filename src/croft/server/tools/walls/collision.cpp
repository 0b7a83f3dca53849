#include "croft/server/tools/walls/collision.hpp"

#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>

#include "croft/algorithms/booleans/collision.hpp"
#include "croft/algorithms/mesh/colliders.hpp"

namespace croft::server {
namespace {

constexpr Metres kWidestHalf = 24, kNarrowestHalf = 3;
constexpr std::size_t kMostTriangles = 600'000;
// An instance is found by its pivot, so those outside the square are looked at too, up to this scale and this far.
constexpr double kLargestScale = 3;
constexpr Metres kFurthestPivot = 200;

using Corners = std::vector<std::array<float, 3>>;

bool reaches(const Box& box, const Region& region) {
  return box.max.x >= region.west && box.min.x <= region.east && box.max.y >= region.south && box.min.y <= region.north;
}

class Collision {
 public:
  explicit Collision(const Region& region) : region_(region) {}

  bool is_full() const { return solids_.size() + sheets_.size() > 3 * kMostTriangles; }

  void add_terrain(const TerrainPatch& patch) {
    const Window& window = patch.vertices;
    const auto at = [&](std::int64_t i, std::int64_t j) {
      return Vec3{window.place(i), window.place(j), patch.heights.at(i, j)};
    };
    for (std::int64_t j = window.south; j + 1 < window.north; ++j) {
      for (std::int64_t i = window.west; i + 1 < window.east; ++i) {
        if (!patch.holes || patch.holes->at(i, j) == 0) {
          add({at(i, j), at(i + 1, j), at(i + 1, j + 1)}, solids_);
          add({at(i, j), at(i + 1, j + 1), at(i, j + 1)}, solids_);
        }
      }
    }
  }

  // Convex pieces that are cut from a solid have its shape, so only a mesh's own stand in for it.
  void add_meshes(const std::string& node, const Meshes& meshes) {
    for (std::size_t row = 0; row < meshes.size(); ++row) {
      const Mesh& mesh = meshes[row];
      const MeshCollider collider = collider_of(meshes, row);
      if (collider == MeshCollider::pieces && !mesh.collision.empty()) {
        std::ranges::for_each(mesh.collision, [&](const Mesh& piece) { add_mesh(piece, {}, true); });
      } else if (reaches(bounds_of(mesh), region_) && collider != MeshCollider::none) {
        add_mesh(mesh, {}, is_closed(mesh));
      } else if (reaches(bounds_of(mesh), region_) && meshes.rows.attributes.find(kColliderAttribute) == nullptr &&
                 is_closed(mesh)) {
        passable_.insert(node);
      }
    }
  }

  void add_instances(const Points& points, std::span<const Asset> assets) {
    const Values& names = *points.attributes.find(kAssetAttribute);
    for (std::size_t row = 0; row < points.size; ++row) {
      const Shape& shape = shape_of(names.parts[0][row], assets);
      const Vec3 at = points.position(row);
      const Vec3 scale = points.scale(row);
      const Metres radius = shape.radius * std::max({std::abs(scale.x), std::abs(scale.y), std::abs(scale.z)});
      if (reaches({at, at}, region_.grown(radius))) {
        add_mesh(shape.mesh, Affine::from(at, points.rotation(row), scale), shape.is_solid);
      }
    }
  }

  Json json(Arrays& arrays) const {
    return {{"region", region_json(region_)},
            {"solids", arrays.add(solids_)},
            {"sheets", arrays.add(sheets_)},
            {"passable", passable_}};
  }

 private:
  struct Shape {
    Mesh mesh;
    Metres radius = 0;
    bool is_solid = false;
  };

  const Shape& shape_of(double code, std::span<const Asset> assets) {
    const auto [entry, is_new] = shapes_.try_emplace(code);
    for (const Asset& asset : is_new ? assets : std::span<const Asset>()) {
      if (text_code(asset.name) == code) {
        const Mesh mesh = collider_mesh(asset);
        entry->second = {mesh, collider_radius(asset), is_closed(mesh)};
      }
    }
    return entry->second;
  }

  void add_mesh(const Mesh& mesh, const Affine& map, bool is_solid) {
    const bool mirrors = map.determinant() < 0;
    for (std::size_t face = 0; face < mesh.face_count() && !is_full(); ++face) {
      if (mesh.materials[mesh.face_materials[face]].surface != "water") {
        const auto [a, b, c] = mesh.face(face);
        add({map.point(a), map.point(mirrors ? c : b), map.point(mirrors ? b : c)}, is_solid ? solids_ : sheets_);
      }
    }
  }

  void add(const Triangle& triangle, Corners& corners) const {
    const Vec3 origin{region_.west, region_.south, 0};
    if (reaches(bounds_of(triangle), region_)) {
      std::ranges::for_each(triangle, [&](Vec3 corner) { corners.push_back(to_float3(corner - origin)); });
    }
  }

  Region region_;
  Corners solids_, sheets_;
  std::set<std::string> passable_;
  std::map<double, Shape> shapes_;
};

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

Collision collision_in(World& world, const Region& region) {
  Collision collision(region);
  for_each_chunk(world, Product::terrain, region.grown(2 * world.settings().spacing), [&](const Chunk& chunk) {
    std::ranges::for_each(chunk.terrain, [&](const TerrainPatch& patch) { collision.add_terrain(patch); });
  });
  // A mesh belongs to the place of its middle, however far it reaches, so all are looked at.
  for (const Slot slot : products_of_kind(world, Product::meshes)) {
    collision.add_meshes(world.plan().steps[slot.step].node, std::get<Meshes>(world.evaluator().value(slot)));
  }
  Metres radius = 0;
  for (const Asset& asset : world.settings().assets) {
    radius = asset.collider != Collider::none ? std::max(radius, collider_radius(asset)) : radius;
  }
  const Region pivots = region.grown(std::min(kLargestScale * radius, kFurthestPivot));
  for_each_chunk(world, Product::instances, pivots, [&](const Chunk& chunk) {
    for (const InstanceBatch& batch : chunk.instances) {
      collision.add_instances(batch.points, world.settings().assets);
    }
  });
  return collision;
}

}  // namespace

Json collision_near(const Version& version, const Json& given, Arrays& arrays) {
  const Vec2 at = vec2_from(given.at("at"));
  const OpenVersion open = open_version(version);
  World& world = open.world();
  for (Metres half = kWidestHalf; half >= kNarrowestHalf; half /= 2) {
    if (const Collision collision = collision_in(world, Region{at.x, at.y, at.x, at.y}.grown(half));
        !collision.is_full()) {
      Json json = collision.json(arrays);
      json["version"] = version.number;
      json["hasTerrain"] = !products_of_kind(world, Product::terrain).empty();
      return json;
    }
  }
  throw Error(R"(there are too many triangles here to walk among; give the assets a "collider" such as "convex")");
}

}  // namespace croft::server
