#include "croft/output/folders/cell_contents.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "croft/algorithms/booleans/collision.hpp"
#include "croft/algorithms/mesh/colliders.hpp"
#include "croft/algorithms/mesh/model_edits.hpp"
#include "croft/core/spelling.hpp"
#include "croft/formats/gltf_axes.hpp"
#include "croft/output/folders/export_names.hpp"
#include "croft/output/glb_terrain.hpp"

namespace croft {
namespace {

ModelPart part_of(GlbTerrainPiece piece, const GlbTerrain& terrain, const GroundLooks& looks, bool tinted) {
  ModelPart part{
      .positions = std::move(piece.positions),
      .normals = std::move(piece.normals),
      .uvs = {std::move(piece.uvs)},
      .indices = piece.indices.empty() ? whole_patch_indices(terrain.columns, terrain.rows) : std::move(piece.indices),
      .material = looks.looks[piece.look].material};
  for (auto* vectors : {&part.positions, &part.normals}) {
    std::ranges::for_each(*vectors,
                          [](std::array<float, 3>& vector) { vector = to_float3(from_gltf(to_vec3(vector))); });
  }
  if (!tinted && part.material.color_map.texture) {
    part.material = looks.palette[std::ranges::find(looks.look_of, piece.look) - looks.look_of.begin()].source.material;
    return part;
  }
  constexpr float kFull = 65535;
  part.colors.reserve(piece.colors.size());
  for (const auto& [red, green, blue, alpha] : piece.colors) {
    part.colors.push_back(
        {static_cast<float>(red) / kFull, static_cast<float>(green) / kFull, static_cast<float>(blue) / kFull, 1});
  }
  return part;
}

}  // namespace

Attributes InstanceGroup::properties(Engine engine) const {
  Attributes named;
  for (const auto& [property, attribute] : asset->use_in(engine).properties) {
    if (const Values* values = points.attributes.find(attribute)) {
      named.set(property, *values);
    }
  }
  return named;
}

std::array<float, 4> InstanceGroup::instance_data(Engine engine, std::size_t row) const {
  std::array<float, 4> data{};
  std::size_t used = 0;
  for (const std::string& name : asset->use_in(engine).instance_data) {
    const Values* values = points.attributes.find(name);
    for (std::size_t part = 0; part < (values != nullptr ? part_count(values->type) : 1) && used < data.size();
         ++part) {
      data.at(used++) =
          values != nullptr ? static_cast<float>(std::clamp(values->parts.at(part)[row], -3e38, 3e38)) : 0;
    }
  }
  return data;
}

std::vector<InstanceGroup> instance_groups(const Chunk& chunk, std::span<const Asset> assets) {
  std::vector<InstanceGroup> groups;
  for (const auto& [spawn, points] : chunk.instances) {
    const Values& names = *points.attributes.find(kAssetAttribute);
    std::map<double, std::vector<std::uint32_t>> rows;
    for (std::uint32_t row = 0; row < points.size; ++row) {
      rows[names.parts[0][row]].push_back(row);
    }
    for (const auto& [code, own] : rows) {
      const auto asset = std::ranges::find(assets, names.text(own[0]), &Asset::name);
      ensure(asset != assets.end(), "an instance's asset is known");
      groups.push_back({spawn, &*asset, points.subset(own)});
    }
  }
  // The items of a spawn may each come as a batch.
  std::ranges::stable_sort(groups, {},
                           [](const InstanceGroup& group) { return std::tie(group.spawn, group.asset->name); });
  return groups;
}

void check_engine_use(const Asset& asset, Engine engine, const AttributeTypes& attributes) {
  const EngineUse& use = asset.use_in(engine);
  const auto refuse = [&](const std::string& problem) {
    throw Error(use.where, fmt::format("asset {}: {}", in_quotes(asset.name), problem));
  };
  const auto type_of = [&](const std::string& name) {
    if (!attributes.contains(name)) {
      std::vector<std::string> known;
      std::ranges::transform(attributes, std::back_inserter(known), [](const auto& entry) { return entry.first; });
      refuse(fmt::format("no instance has the attribute {}; {}", in_quotes(name),
                         known.empty() ? "give them one with a `set` node" : suggest(name, known)));
    }
    return attributes.at(name);
  };
  std::ranges::for_each(use.properties, [&](const auto& property) { type_of(property.second); });
  std::size_t numbers = 0;
  for (const std::string& name : use.instance_data) {
    numbers += part_count(type_of(name));
    if (type_of(name) == ValueType::text || numbers > 4) {
      refuse(fmt::format(R"("instance_data" holds four numbers, and {} does not fit; leave it out)", in_quotes(name)));
    }
  }
}

Region extent_of(const Chunk& cell) {
  Region extent = cell.cell.region();
  for (const std::vector<MeshBatch>* batches : {&cell.meshes, &cell.volumes}) {
    for (const auto& [node, meshes] : *batches) {
      for (std::size_t row = 0; row < meshes.size(); ++row) {
        const Box box = bounds_of(meshes[row]);
        extent = hull(extent, {box.min.x, box.min.y, box.max.x, box.max.y});
      }
    }
  }
  return extent;
}

std::vector<TerrainModel> terrain_models(const Chunk& chunk, const GroundLooks& looks, bool tinted) {
  std::vector<TerrainModel> models;
  std::map<std::string, int> counts;
  for (const TerrainPatch& patch : chunk.terrain) {
    const int earlier = counts[patch.node]++;
    for (GlbTerrain& terrain : to_glb_terrains({.cell = chunk.cell, .terrain = {patch}}, looks)) {
      TerrainModel& made = models.emplace_back(TerrainModel{safe_name(terrain_item_name(patch.node, earlier)), &patch});
      for (GlbTerrainPiece& piece : terrain.pieces) {
        made.model.parts.push_back(part_of(std::move(piece), terrain, looks, tinted));
      }
    }
  }
  return models;
}

Model model_of(const Proxy& proxy) {
  if (proxy.indices.empty()) {
    return {};
  }
  ModelPart part{.positions = proxy.positions, .indices = proxy.indices, .material = {.name = "proxy"}};
  for (const auto& [red, green, blue, alpha] : proxy.colors) {
    part.colors.push_back(
        {static_cast<float>(red) / 255, static_cast<float>(green) / 255, static_cast<float>(blue) / 255, 1});
  }
  std::vector<Vec3> normals(part.positions.size());
  for (std::size_t first = 0; first < part.indices.size(); first += 3) {
    const auto corner = [&](std::size_t index) { return to_vec3(part.positions[part.indices[first + index]]); };
    const Vec3 area = cross(corner(1) - corner(0), corner(2) - corner(0));
    std::ranges::for_each(std::span(part.indices).subspan(first, 3),
                          [&](std::uint32_t vertex) { normals[vertex] = normals[vertex] + area; });
  }
  std::ranges::transform(normals, std::back_inserter(part.normals),
                         [](Vec3 sum) { return to_float3(normalized(sum)); });
  return {{std::move(part)}};
}

std::vector<Mesh> volume_pieces(const Mesh& volume) {
  try {
    check_has_pieces(volume);
    return collision_pieces(volume);
  } catch (const Error&) {
    return {hull_mesh(volume.positions)};
  }
}

}  // namespace croft
