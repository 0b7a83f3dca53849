#include "croft/output/glb_chunk.hpp"

#include <algorithm>
#include <cmath>

#include "croft/core/error.hpp"
#include "croft/data/model.hpp"
#include "croft/formats/gltf_axes.hpp"
#include "croft/output/ground_color.hpp"

namespace croft {
namespace {

// Eight bits of linear colour would band in dark greens.
std::array<std::uint16_t, 4> opaque_fractions(const std::array<float, 3>& color) {
  const auto fraction = [](float part) { return static_cast<std::uint16_t>(std::clamp(part, 0.0F, 1.0F) * 65535); };
  return {fraction(color[0]), fraction(color[1]), fraction(color[2]), 65535};
}

GlbTerrain to_glb_terrain(const TerrainPatch& patch, Vec3 origin) {
  const Window& window = patch.vertices;
  const Raster& heights = patch.heights;
  ensure(heights.window().contains(window.grown(1)), "a patch has heights around its vertices");
  GlbTerrain terrain{patch.node, static_cast<std::uint32_t>(window.width()),
                     static_cast<std::uint32_t>(window.height())};
  terrain.positions.reserve(window.size());
  terrain.normals.reserve(window.size());
  terrain.colors.reserve(window.size());
  for (std::int64_t j = window.south; j < window.north; ++j) {
    for (std::int64_t i = window.west; i < window.east; ++i) {
      const Vec3 position{window.place(i), window.place(j), heights.at(i, j)};
      const Vec3 normal = normalized(Vec3{double{heights.at(i - 1, j)} - heights.at(i + 1, j),
                                          double{heights.at(i, j - 1)} - heights.at(i, j + 1), 2 * window.spacing});
      terrain.positions.push_back(to_float3(to_gltf(position - origin)));
      terrain.normals.push_back(to_float3(to_gltf(normal)));
      terrain.colors.push_back(opaque_fractions(ground_color(position, normal)));
    }
  }
  return terrain;
}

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
  GlbChunk converted{chunk.cell_x, chunk.cell_y, {chunk.cell.west, chunk.cell.south, 0}};
  for (const TerrainPatch& patch : chunk.terrain) {
    if (patch.vertices.width() > 1 && patch.vertices.height() > 1) {
      converted.terrain.push_back(to_glb_terrain(patch, converted.origin));
    }
  }
  for (const InstanceBatch& batch : chunk.instances) {
    add_glb_batch(converted, batch, assets);
  }
  return converted;
}

std::vector<std::uint32_t> terrain_triangles(std::uint32_t columns, std::uint32_t rows) {
  std::vector<std::uint32_t> indices;
  indices.reserve(std::size_t{6} * (columns - 1) * (rows - 1));
  for (std::uint32_t j = 0; j + 1 < rows; ++j) {
    for (std::uint32_t i = 0; i + 1 < columns; ++i) {
      const std::uint32_t south_west = j * columns + i, north_east = south_west + columns + 1;
      indices.insert(indices.end(), {south_west, south_west + 1, north_east, south_west, north_east, north_east - 1});
    }
  }
  return indices;
}

}  // namespace croft
