#include "croft/formats/glb_models.hpp"

#include <fmt/format.h>

#include <vector>

#include "croft/core/error.hpp"
#include "croft/formats/gltf_axes.hpp"

namespace croft {
namespace {

constexpr int kNearestFilter = 9728, kLinearFilter = 9729, kTrilinearFilter = 9987;

int wrap_to_gltf(Texture::Wrap wrap) {
  if (wrap == Texture::Wrap::clamp) {
    return 33071;
  }
  return wrap == Texture::Wrap::mirror ? 33648 : 10497;
}

template <std::size_t Width>
std::vector<std::array<float, Width>> in_gltf_axes(std::vector<std::array<float, Width>> vectors) {
  for (std::array<float, Width>& vector : vectors) {
    std::ranges::copy(to_float3(to_gltf(to_vec3(vector))), vector.begin());
  }
  return vectors;
}

}  // namespace

int GlbModels::add_model(std::string_view name, const Model& model, std::string_view extras) {
  ensure(!model.parts.empty(), "a model has triangles");
  std::vector<std::string> primitives;
  primitives.reserve(model.parts.size());
  for (const ModelPart& part : model.parts) {
    primitives.push_back(primitive_json(part));
  }
  return file_.add(GlbFile::List::meshes,
                   fmt::format(R"({{"name":{},"primitives":[{}]{}{}}})", json_string(name), fmt::join(primitives, ","),
                               extras.empty() ? "" : R"(,"extras":)", extras));
}

std::string GlbModels::primitive_json(const ModelPart& part) {
  std::string json =
      fmt::format(R"({{"attributes":{{"POSITION":{})", file_.add_positions(in_gltf_axes(part.positions)));
  const auto attribute = [&](std::string_view name, const auto& vectors) {
    if (!vectors.empty()) {
      json += fmt::format(R"(,"{}":{})", name, file_.add_vectors(vectors, GlbFile::Use::vertices));
    }
  };
  attribute("NORMAL", in_gltf_axes(part.normals));
  attribute("TANGENT", in_gltf_axes(part.tangents));
  // glTF's sets are numbered without gaps.
  attribute("TEXCOORD_0", part.uvs[0].empty() ? part.uvs[1] : part.uvs[0]);
  attribute("TEXCOORD_1", part.uvs[1]);
  attribute("COLOR_0", part.colors);
  json += fmt::format(R"(}},"indices":{})", file_.add_indices(part.indices));
  return json + fmt::format(R"(,"material":{}}})", add_material(part.material));
}

// One statement for each thing that is added to the file: the order of a call's arguments differs between compilers.
int GlbModels::add_material(const Material& material) {
  std::string json = fmt::format(
      R"({{"name":{},"pbrMetallicRoughness":{{"baseColorFactor":[{}],"metallicFactor":{},"roughnessFactor":{})",
      json_string(material.name), fmt::join(material.color, ","), material.metallic, material.roughness);
  json += map_json("baseColorTexture", material.color_map);
  json += map_json("metallicRoughnessTexture", material.metallic_roughness_map) + "}";
  json += map_json("normalTexture", material.normal_map, "scale");
  json += map_json("occlusionTexture", material.occlusion_map, "strength");
  json += map_json("emissiveTexture", material.emissive_map);
  if (const Vec3 glow = material.emissive; glow != Vec3{}) {
    json += fmt::format(R"(,"emissiveFactor":[{},{},{}])", glow.x, glow.y, glow.z);
  }
  if (material.alpha == Material::Alpha::mask) {
    json += fmt::format(R"(,"alphaMode":"MASK","alphaCutoff":{})", material.alpha_cutoff);
  } else if (material.alpha == Material::Alpha::blend) {
    json += R"(,"alphaMode":"BLEND")";
  }
  if (material.double_sided) {
    json += R"(,"doubleSided":true)";
  }
  if (!material.surface.empty()) {
    json += fmt::format(R"(,"extras":{{"surface_tag":{}}})", json_string(material.surface));
  }
  return add_once(GlbFile::List::materials, json + extensions_json(material) + "}");
}

// The two exclude each other.
std::string GlbModels::extensions_json(const Material& material) {
  if (material.unlit) {
    file_.use_extension("KHR_materials_unlit");
    return R"(,"extensions":{"KHR_materials_unlit":{}})";
  }
  if (material.emissive_strength != 1 && material.emissive != Vec3{}) {
    file_.use_extension("KHR_materials_emissive_strength");
    return fmt::format(R"(,"extensions":{{"KHR_materials_emissive_strength":{{"emissiveStrength":{}}}}})",
                       material.emissive_strength);
  }
  return "";
}

std::string GlbModels::map_json(std::string_view key, const TextureUse& use, std::string_view strength_key) {
  if (!use.texture) {
    return "";
  }
  std::string json = fmt::format(R"(,"{}":{{"index":{},"texCoord":{})", key, add_texture(*use.texture), use.uv_set);
  if (!strength_key.empty()) {
    json += fmt::format(R"(,"{}":{})", strength_key, use.strength);
  }
  if (use.offset != Vec2{} || use.rotation != 0 || use.scale != Vec2{1, 1}) {
    file_.use_extension("KHR_texture_transform");
    json +=
        fmt::format(R"(,"extensions":{{"KHR_texture_transform":{{"offset":[{},{}],"rotation":{},"scale":[{},{}]}}}})",
                    use.offset.x, use.offset.y, use.rotation, use.scale.x, use.scale.y);
  }
  return json + "}";
}

int GlbModels::add_texture(const Texture& texture) {
  const auto [image, is_new] = images_.try_emplace(texture.bytes);
  if (is_new) {
    const std::string source = share_ ? R"("uri":)" + json_string(share_(texture))
                                      : fmt::format(R"("bufferView":{})", file_.add_view(texture.bytes));
    image->second = file_.add(GlbFile::List::images,
                              fmt::format(R"({{{},"mimeType":{}}})", source, json_string(texture.media_type)));
  }
  const int sampler =
      add_once(GlbFile::List::samplers, fmt::format(R"({{"magFilter":{},"minFilter":{},"wrapS":{},"wrapT":{}}})",
                                                    texture.nearest ? kNearestFilter : kLinearFilter, kTrilinearFilter,
                                                    wrap_to_gltf(texture.wrap_u), wrap_to_gltf(texture.wrap_v)));
  return add_once(GlbFile::List::textures, fmt::format(R"({{"source":{},"sampler":{}}})", image->second, sampler));
}

int GlbModels::add_once(GlbFile::List list, const std::string& json) {
  const auto [place, is_new] = added_.try_emplace({list, json});
  if (is_new) {
    place->second = file_.add(list, json);
  }
  return place->second;
}

void write_glb(const std::filesystem::path& path, std::string_view name, const Model& model) {
  GlbFile file(path);
  const int mesh = GlbModels(file).add_model(name, model);
  const int node = file.add(GlbFile::List::nodes, fmt::format(R"({{"name":{},"mesh":{}}})", json_string(name), mesh));
  file.add(GlbFile::List::roots, std::to_string(node));
  file.finish();
  file.publish();
}

}  // namespace croft
