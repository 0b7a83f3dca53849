#include "croft/server/view/looks.hpp"

#include <nlohmann/json.hpp>

#include "croft/algorithms/mesh/simplifying.hpp"
#include "croft/core/text.hpp"

namespace croft::server {
namespace {

constexpr Metres kMarkerSize = 1;

Json asset_json(const Asset& asset, std::span<const AssetLod> lods, Arrays& arrays, Images& images) {
  Json json{{"name", asset.name},
            {"bounds", {vector_json(asset.bounds.min), vector_json(asset.bounds.max)}},
            {"marker", asset.marker},
            {"shadows", asset.shadows},
            {"lods", Json::array({{{"distance", 0}, {"shapes", shapes_json(asset.model, arrays, images)}}})}};
  if (asset.cull_distance < kInfinity) {
    json["cullDistance"] = asset.cull_distance;
  }
  for (const AssetLod& lod : lods) {
    json["lods"].push_back({{"distance", lod.distance}, {"shapes", shapes_json(lod.model, arrays, images)}});
  }
  return json;
}

std::uint64_t hash_of_look(const Asset& asset, Images& images) {
  Arrays arrays;
  return arrays.hash(asset_json(asset, asset.lods, arrays, images));
}

// From these many times its size, an asset is about 50, 20 and 8 pixels across.
std::vector<AssetLod> simpler_models(const Asset& asset) {
  constexpr std::array<std::pair<double, double>, 3> kLevels{{{20, 600}, {50, 100}, {120, 32}}};
  const auto triangles = static_cast<double>(triangle_count(asset.model));
  std::vector<AssetLod> lods;
  for (const auto& [sizes_away, kept] : kLevels) {
    if (triangles > 1.5 * kept) {
      lods.push_back({sizes_away * length(asset.bounds.size()), simplified(asset.model, kept / triangles)});
    }
  }
  return lods;
}

Json ground_material_json(const TerrainMaterial& source, Images& images) {
  Json json{{"name", source.material.name}, {"roughness", source.material.roughness}, {"tile", source.tile}};
  if (source.material.color_map.texture) {
    json["colorMap"] = texture_json(source.material.color_map, images);
  }
  return json;
}

}  // namespace

std::shared_ptr<const Looks> Looks::of(const Catalog& catalog, Images& images, std::shared_ptr<const Looks> previous) {
  std::vector<std::uint64_t> hashes;
  std::uint64_t hash = 0;
  for (const TerrainMaterial& source : catalog.materials) {
    hash = combine(hash, Arrays().hash({ground_material_json(source, images), source.material.color, source.mottle}));
  }
  const std::uint64_t ground_hash = hash;
  for (const Asset& asset : catalog.assets) {
    hash = combine(hash, hashes.emplace_back(hash_of_look(asset, images)));
  }
  if (previous && previous->hash == hash) {
    return previous;
  }
  Looks looks{.hash = hash,
              .ground_hash = ground_hash,
              .palette = palette_of(catalog.materials),
              .proxies = ProxyMaker(catalog)};
  Arrays arrays;
  Json message{{"kind", "catalog"}, {"assets", Json::array()}, {"materials", Json::array()}};
  for (std::size_t index = 0; const Asset& asset : catalog.assets) {
    Json json = asset_json(asset, asset.lods.empty() ? simpler_models(asset) : asset.lods, arrays, images);
    json["hash"] = id_text(hashes[index++]);
    message["assets"].push_back(std::move(json));
    looks.assets[text_code(asset.name)] = {asset.name, asset.marker.empty() ? length(asset.bounds.size()) : kMarkerSize,
                                           asset.cull_distance};
  }
  for (const Swatch& swatch : looks.palette) {
    Json json = ground_material_json(swatch.source, images);
    // Of the texture alone, since the vertices carry the tint.
    const auto untinted = [](double mean, double tint) { return tint > 0 ? mean / tint : 1; };
    json["mean"] = {untinted(swatch.mean.x, swatch.tint.x), untinted(swatch.mean.y, swatch.tint.y),
                    untinted(swatch.mean.z, swatch.tint.z)};
    message["materials"].push_back(std::move(json));
  }
  looks.catalog = arrays.frame(message);
  return std::make_shared<const Looks>(std::move(looks));
}

}  // namespace croft::server
