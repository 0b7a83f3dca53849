#include "croft/output/picture/scene.hpp"

#include "croft/algorithms/mesh/mesh_models.hpp"
#include "croft/core/error.hpp"

namespace croft {
namespace {

/// A white cube of side 1 around its pivot.
Asset centred_cube() {
  ModelPart part;
  for (int corner = 0; corner < 8; ++corner) {
    const auto side = [corner](int bit) { return (corner & bit) != 0 ? 0.5F : -0.5F; };
    part.positions.push_back({side(1), side(2), side(4)});
  }
  part.indices = {0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6, 0, 1, 5, 0, 5, 4,
                  2, 6, 7, 2, 7, 3, 0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5};
  return {.model = {{part}}};
}

}  // namespace

Scene::Scene(const Region& region, std::span<const Asset> assets, std::span<const TerrainMaterial> materials)
    : region_(region), palette_(palette_of(materials)) {
  if (region.empty() || !std::isfinite(region.area())) {
    throw Error("a picture needs a region with a finite area; give the world bounds, or give a region");
  }
  shapes_.emplace_back(centred_cube(), maps_);
  for (const Asset& asset : assets) {
    shape_of_code_[text_code(asset.name)] = static_cast<std::uint32_t>(shapes_.size());
    shapes_.emplace_back(asset, maps_);
  }
}

void Scene::add(const Chunk& chunk) {
  for (const TerrainPatch& patch : chunk.terrain) {
    if (!patch.vertices.empty()) {
      terrains_[patch.node].push_back(patch.heights.cropped(patch.vertices));
    }
    if (!patch.weights.empty() || patch.holes) {
      covers_.try_emplace(patch.node, region_, patch).first->second.add(patch);
    }
  }
  for (const InstanceBatch& batch : chunk.instances) {
    add_instances(batch.points);
  }
}

void Scene::add_instances(const Points& points) {
  const Values* assets = points.attributes.find(kAssetAttribute);
  ensure(assets != nullptr || points.size == 0, "instances name their assets");
  for (std::size_t row = 0; row < points.size; ++row) {
    const auto shape = shape_of_code_.find(assets->parts[0][row]);
    ensure(shape != shape_of_code_.end(), "an instance's asset is one of the scene's");
    if (!shapes_[shape->second].bounds().empty()) {
      placements_.emplace_back(shape->second, points.position(row) - origin(), points.rotation(row), points.scale(row),
                               Pixel{255, 255, 255});
    }
  }
}

void Scene::add_meshes(const Meshes& meshes) {
  for (std::size_t row = 0; row < meshes.size(); ++row) {
    // Near the faces that are shown, which floats then hold well.
    const Vec2 home = home_of(meshes[row]);
    const Vec3 pivot{std::clamp(home.x, region_.west, region_.east), std::clamp(home.y, region_.south, region_.north),
                     bounds_of(meshes[row]).min.z};
    const Asset asset{.model = model_of(meshes[row], pivot, region_)};
    if (!asset.model.parts.empty()) {
      placements_.emplace_back(static_cast<std::uint32_t>(shapes_.size()), pivot - origin(), Quat{}, Vec3{1, 1, 1},
                               Pixel{255, 255, 255});
      shapes_.emplace_back(asset, maps_);
    }
  }
}

void Scene::add_boxes(const Points& points) {
  for (std::size_t row = 0; row < points.size; ++row) {
    const Box bounds = points.bounds(row).empty() ? Box{{}, {}} : points.bounds(row);
    const Vec3 middle = points.position(row) + rotate(points.rotation(row), bounds.center() * points.scale(row));
    // Squared, so that equal steps of density look about equal.
    const double lightness = 0.15 + 0.8 * std::clamp(points[Field::density][row], 0.0, 1.0);
    placements_.emplace_back(kBoxShape, middle - origin(), points.rotation(row), bounds.size() * points.scale(row),
                             to_pixel(points.vector(Field::red, row) * (lightness * lightness)));
  }
}

void Scene::add_heat(const Raster& piece) {
  if (!piece.window().empty()) {
    heat_.push_back(piece);
  }
}

}  // namespace croft
