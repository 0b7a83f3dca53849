#include "croft/output/cells/stored_catalog.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <limits>
#include <nlohmann/json.hpp>

#include "croft/algorithms/mesh/colliders.hpp"
#include "croft/algorithms/mesh/simplifying.hpp"
#include "croft/core/files.hpp"
#include "croft/core/paths.hpp"
#include "croft/core/signature.hpp"
#include "croft/core/version.hpp"
#include "croft/formats/glb_models.hpp"
#include "croft/formats/gltf_reader.hpp"
#include "croft/formats/json_numbers.hpp"
#include "croft/formats/map_systems.hpp"
#include "croft/output/cells/manifest.hpp"

namespace croft {
namespace {

using CatalogJson = nlohmann::json;

std::string store_model(const std::string& name, const Model& model, const KeepFile& keep) {
  ByteWriter content;
  ImagesUsed images;
  content.put_text(name);
  content.put_text(version());
  for (const ModelPart& part : model.parts) {
    content.put_list(part.positions);
    content.put_list(part.normals);
    content.put_list(part.tangents);
    content.put_list(part.uvs[0]);
    content.put_list(part.uvs[1]);
    content.put_list(part.colors);
    content.put_list(part.indices);
    archive_material(content, part.material, images);
  }
  const std::string path = fmt::format("assets/{:016x}.glb", hash_text(content.bytes()));
  keep(path, [&](const std::filesystem::path& to) { write_glb(to, name, model); });
  return path;
}

Model load_model(const std::filesystem::path& folder, const CatalogJson& entry) {
  // Only a name is taken from the manifest, so it cannot lead out of the folder.
  const auto file = folder / "assets" / utf8_path(entry.at("file").get<std::string>()).filename();
  try {
    return read_gltf(file);
  } catch (const Error&) {
    throw Error({utf8(file)}, "is missing or damaged; build again, with --no-cache");
  }
}

CatalogJson property_json(const Values& values) {
  const auto& [x, y, z, w] = values.parts;
  switch (values.type) {
    case ValueType::boolean:
      return x[0] != 0;
    case ValueType::integer:
      // The greatest whole numbers round up to 2^63.
      return x[0] < 0x1p63 ? static_cast<std::int64_t>(x[0]) : std::numeric_limits<std::int64_t>::max();
    case ValueType::number:
      return x[0];
    case ValueType::vector:
      return {x[0], y[0], z[0]};
    case ValueType::rotation:
      return {x[0], y[0], z[0], w[0]};
    case ValueType::text:
      break;
  }
  return values.text(0);
}

Values property_from(const CatalogJson& value) {
  if (value.is_string()) {
    return Values::of_text(value.get<std::string>());
  }
  if (value.is_boolean()) {
    return {ValueType::boolean, {value.get<bool>() ? 1.0 : 0.0}};
  }
  if (value.is_number()) {
    return {value.is_number_integer() ? ValueType::integer : ValueType::number, {value.get<double>()}};
  }
  Values values{value.size() == 4 ? ValueType::rotation : ValueType::vector};
  for (std::size_t part = 0; part < part_count(values.type); ++part) {
    values.parts[part] = value.at(part).get<double>();
  }
  return values;
}

CatalogJson asset_json(const Asset& asset, const KeepFile& keep) {
  const auto& [low, high] = asset.bounds;
  CatalogJson entry{{"name", asset.name},
                    {"bounds", {low.x, low.y, low.z, high.x, high.y, high.z}},
                    {"collider", kColliderNames[static_cast<std::size_t>(asset.collider)]},
                    {"shadows", asset.shadows},
                    {"lods", CatalogJson::array()}};
  if (!asset.marker.empty()) {
    entry["marker"] = asset.marker;
  } else {
    entry["file"] = store_model(asset.name, asset.model, keep);
    entry["triangles"] = triangle_count(asset.model);
  }
  for (const auto& [name, values] : asset.properties) {
    entry["properties"][name] = property_json(values);
  }
  for (std::size_t engine = 0; engine < kEngineNames.size(); ++engine) {
    if (const EngineUse& use = asset.engines.at(engine); !use.path.empty() || use.batched != asset.marker.empty() ||
                                                         !use.properties.empty() || !use.instance_data.empty()) {
      entry[kEngineNames.at(engine)] = {{"path", use.path},
                                        {"batched", use.batched},
                                        {"properties", use.properties},
                                        {"instance_data", use.instance_data}};
    }
  }
  if (asset.cull_distance < kInfinity) {
    entry["cull_distance"] = asset.cull_distance;
  }
  for (const AssetLod& lod : asset.lods) {
    entry["lods"].push_back({{"distance", lod.distance},
                             {"file", store_model(asset.name, lod.model, keep)},
                             {"triangles", triangle_count(lod.model)}});
  }
  return entry;
}

Asset asset_from(const CatalogJson& entry, const std::filesystem::path& folder) {
  const auto edges = entry.at("bounds").get<std::array<double, 6>>();
  Asset asset{.name = entry.at("name"),
              .model = entry.contains("marker") ? Model() : load_model(folder, entry),
              .bounds = {{edges[0], edges[1], edges[2]}, {edges[3], edges[4], edges[5]}},
              .marker = entry.value("marker", ""),
              .cull_distance = entry.value("cull_distance", kInfinity),
              .shadows = entry.at("shadows")};
  const auto collider =
      std::ranges::find(kColliderNames, entry.at("collider").get<std::string>()) - kColliderNames.begin();
  asset.collider = static_cast<Collider>(collider % std::ssize(kColliderNames));
  const CatalogJson properties = entry.value("properties", CatalogJson::object());
  for (const auto& [name, value] : properties.items()) {
    asset.properties.set(name, property_from(value));
  }
  for (std::size_t engine = 0; engine < kEngineNames.size(); ++engine) {
    const CatalogJson use = entry.value(kEngineNames.at(engine), CatalogJson());
    asset.engines.at(engine) =
        use.is_null() ? EngineUse{.batched = asset.marker.empty()}
                      : EngineUse{use.at("path"), use.at("batched"), use.at("properties"), use.at("instance_data")};
  }
  for (const CatalogJson& lod : entry.at("lods")) {
    asset.lods.push_back({lod.at("distance"), load_model(folder, lod)});
  }
  return asset;
}

CatalogJson material_json(const TerrainMaterial& ground, const KeepFile& keep) {
  const Material& material = ground.material;
  CatalogJson entry{{"name", material.name},
                    {"color", material.color},
                    {"roughness", material.roughness},
                    {"tile", ground.tile},
                    {"mottle", ground.mottle}};
  if (const std::shared_ptr<const Texture>& texture = material.color_map.texture) {
    store_images({{hash_text(texture->bytes), texture}}, keep);
    entry["texture"] = {{"file", image_path(hash_text(texture->bytes))}, {"type", texture->media_type}};
  }
  return entry;
}

TerrainMaterial material_from(const CatalogJson& entry, const std::filesystem::path& folder) {
  TerrainMaterial ground{{.name = entry.at("name"), .color = entry.at("color"), .roughness = entry.at("roughness")},
                         entry.at("tile"),
                         entry.at("mottle")};
  if (entry.contains("texture")) {
    const std::filesystem::path file = utf8_path(entry["texture"].at("file").get<std::string>());
    const std::uint64_t hash = std::strtoull(utf8(file.stem()).c_str(), nullptr, 16);
    ground.material.color_map.texture =
        std::make_shared<Texture>(Texture{load_image(folder, hash), entry["texture"].at("type")});
  }
  return ground;
}

CatalogJson types_json(const AttributeTypes& attributes) {
  CatalogJson types = CatalogJson::object();
  for (const auto& [name, type] : attributes) {
    types[name] = type_name(type);
  }
  return types;
}

AttributeTypes types_from(const CatalogJson& types) {
  AttributeTypes attributes;
  for (const auto& [name, word] : types.items()) {
    for (int type = 0; type <= static_cast<int>(ValueType::text); ++type) {
      if (word == type_name(static_cast<ValueType>(type))) {
        attributes[name] = static_cast<ValueType>(type);
      }
    }
  }
  return attributes;
}

}  // namespace

void store_images(const ImagesUsed& images, const KeepFile& keep) {
  for (const auto& image : images) {
    keep(image_path(image.first), [&](const std::filesystem::path& to) { write_file(to, image.second->bytes); });
  }
}

std::string load_image(const std::filesystem::path& folder, std::uint64_t hash) {
  std::string bytes = read_file(folder / utf8_path(image_path(hash)));
  if (hash_text(bytes) != hash) {
    throw Error({utf8(folder / utf8_path(image_path(hash)))}, "is damaged; delete it, and build again");
  }
  return bytes;
}

std::string store_catalog(const Catalog& catalog, const KeepFile& keep) {
  CatalogJson root{{"assets", CatalogJson::array()},
                   {"materials", CatalogJson::array()},
                   {"attributes", types_json(catalog.instance_attributes)},
                   {"volume_attributes", types_json(catalog.volume_attributes)}};
  for (const Asset& asset : catalog.assets) {
    root["assets"].push_back(asset_json(asset, keep));
  }
  for (const TerrainMaterial& material : catalog.materials) {
    root["materials"].push_back(material_json(material, keep));
  }
  if (const MapSystem& map = catalog.map; map.is_on_earth()) {
    root["map"] = {
        {"epsg", map.epsg}, {"meridian", map.meridian}, {"false_origin", {map.false_origin.x, map.false_origin.y}}};
  }
  return root.dump(1, ' ', false, CatalogJson::error_handler_t::replace);
}

Catalog load_catalog(std::string_view json, const std::filesystem::path& folder) {
  try {
    const CatalogJson root = CatalogJson::parse(json);
    Catalog catalog{.instance_attributes = types_from(root.at("attributes")),
                    .volume_attributes = types_from(root.at("volume_attributes"))};
    for (const CatalogJson& entry : root.at("assets")) {
      catalog.assets.push_back(asset_from(entry, folder));
    }
    for (const CatalogJson& entry : root.at("materials")) {
      catalog.materials.push_back(material_from(entry, folder));
    }
    if (const CatalogJson map = root.value("map", CatalogJson()); !map.is_null()) {
      catalog.map =
          map.at("epsg") == 0 ? MapSystem{MapSystem::Kind::transverse} : epsg_system(whole_from<int>(map.at("epsg")));
      catalog.map.unit = 1;
      catalog.map.meridian = map.at("meridian");
      catalog.map.false_origin = {map.at("false_origin").at(0), map.at("false_origin").at(1)};
    }
    return catalog;
  } catch (const CatalogJson::exception&) {
    throw Error({utf8(folder / kManifestName)}, "its catalog is damaged; build again");
  }
}

}  // namespace croft
