#include "croft/output/glb_chunk.hpp"

#include <fmt/core.h>

#include "croft/core/error.hpp"
#include "croft/data/model.hpp"
#include "croft/formats/gltf_axes.hpp"

namespace croft {
namespace {

void add_glb_instance(GlbInstances& instances, Vec3 translation, Quat rotation, Vec3 scale, bool mirrored) {
  if (mirrored) {
    translation.x = -translation.x;
    rotation = {rotation.x, -rotation.y, -rotation.z, rotation.w};
    scale.x = -scale.x;
  }
  const auto [x, y, z] = to_float3({rotation.x, rotation.y, rotation.z});
  instances.translations.push_back(to_float3(translation));
  instances.rotations.push_back({x, y, z, static_cast<float>(rotation.w)});
  instances.scales.push_back(to_float3(scale));
}

void add_glb_batch(GlbChunk& chunk, const InstanceBatch& batch, const std::map<double, std::size_t>& assets) {
  const Points& points = batch.points;
  const Values* names = points.attributes.find(kAssetAttribute);
  ensure(points.size == 0 || names != nullptr, "instances name their assets");
  std::vector<std::array<GlbInstances*, 2>> groups(assets.size());
  for (std::size_t row = 0; row < points.size; ++row) {
    const auto asset = assets.find(names->parts[0][row]);
    ensure(asset != assets.end(), "an instance's asset is known");
    const Vec3 scale = points.scale(row);
    const bool mirrored = scale.x * scale.y * scale.z < 0;
    GlbInstances*& group = groups[asset->second][mirrored ? 1 : 0];
    if (group == nullptr) {
      group = &chunk.instances[{batch.node, asset->second, mirrored}];
    }
    add_glb_instance(*group, to_gltf(points.position(row) - chunk.origin), to_gltf(points.rotation(row)),
                     scale_to_gltf(scale), mirrored);
  }
}

}  // namespace

GlbChunk to_glb_chunk(const Chunk& chunk, const std::map<double, std::size_t>& assets) {
  const std::string size = chunk.on_main_grid ? "" : fmt::format("_of_{}m", chunk.cell.size);
  GlbChunk converted{fmt::format("cell_{}_{}{}", chunk.cell.x, chunk.cell.y, size), chunk.origin()};
  for (const InstanceBatch& batch : chunk.instances) {
    add_glb_batch(converted, batch, assets);
  }
  return converted;
}

}  // namespace croft
