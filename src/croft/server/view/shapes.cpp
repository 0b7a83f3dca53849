#include "croft/server/view/shapes.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "croft/core/hash.hpp"
#include "croft/core/maths.hpp"
#include "croft/core/text.hpp"

namespace croft::server {
namespace {

Json material_json(const Material& material, Images& images) {
  constexpr std::array kAlphaNames{"opaque", "mask", "blend"};
  // With a map, the colour says little of what glows.
  const double glow = material.emissive_map.texture ? 0 : material.emissive_strength;
  Json json{{"name", material.name},
            {"surface", material.surface},
            {"color", material.color},
            {"emissive", vector_json(material.emissive * glow)},
            {"metallic", material.metallic_roughness_map.texture ? 0 : material.metallic},
            {"roughness", material.roughness},
            {"alpha", kAlphaNames[static_cast<std::size_t>(material.alpha)]},
            {"alphaCutoff", material.alpha_cutoff},
            {"doubleSided", material.double_sided},
            {"unlit", material.unlit}};
  if (material.color_map.texture) {
    json["colorMap"] = texture_json(material.color_map, images);
  }
  return json;
}

std::vector<std::array<float, 2>> mapped_uvs(const ModelPart& part) {
  const TextureUse& use = part.material.color_map;
  std::vector<std::array<float, 2>> uvs = part.uvs[use.uv_set];
  const double cosine = maths::cos(use.rotation);
  const double sine = maths::sin(use.rotation);
  for (auto& uv : uvs) {
    const Vec2 scaled{uv[0] * use.scale.x, uv[1] * use.scale.y};
    uv = {static_cast<float>(cosine * scaled.x + sine * scaled.y + use.offset.x),
          static_cast<float>(cosine * scaled.y - sine * scaled.x + use.offset.y)};
  }
  return uvs;
}

}  // namespace

std::string Images::add(const std::shared_ptr<const Texture>& texture) {
  const std::scoped_lock lock(mutex_);
  if (const auto known = std::ranges::find_if(by_id_, [&](const auto& entry) { return entry.second == texture; });
      known != by_id_.end()) {
    return known->first;
  }
  return by_id_.insert_or_assign(id_text(hash_text(texture->bytes)), texture).first->first;
}

std::shared_ptr<const Texture> Images::find(const std::string& id) const {
  const std::scoped_lock lock(mutex_);
  const auto found = by_id_.find(id);
  return found != by_id_.end() ? found->second : nullptr;
}

Json texture_json(const TextureUse& use, Images& images) {
  constexpr std::array kWrapNames{"repeat", "clamp", "mirror"};
  const Texture& texture = *use.texture;
  return {{"image", images.add(use.texture)},
          {"wrap", Json::array({kWrapNames[static_cast<std::size_t>(texture.wrap_u)],
                                kWrapNames[static_cast<std::size_t>(texture.wrap_v)]})},
          {"nearest", texture.nearest}};
}

Json shapes_json(const Model& model, Arrays& arrays, Images& images) {
  Json list = Json::array();
  for (const ModelPart& part : model.parts) {
    Json& shape = list.emplace_back(Json{{"positions", arrays.add(part.positions)},
                                         {"indices", arrays.add(part.indices)},
                                         {"material", material_json(part.material, images)}});
    if (!part.normals.empty()) {
      shape["normals"] = arrays.add(part.normals);
    }
    if (!part.colors.empty()) {
      shape["colors"] = arrays.add(part.colors);
    }
    if (part.material.color_map.texture) {
      shape["uvs"] = arrays.add(mapped_uvs(part));
    }
  }
  return list;
}

}  // namespace croft::server
