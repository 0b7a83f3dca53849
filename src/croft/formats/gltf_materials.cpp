#include "croft/formats/gltf_materials.hpp"

#include <algorithm>

#include "croft/core/error.hpp"
#include "croft/core/paths.hpp"
#include "croft/formats/file_kind.hpp"

namespace croft {
namespace {

double number_or(const tinygltf::Value& value, double fallback) {
  return value.IsNumber() ? value.GetNumberAsDouble() : fallback;
}

Vec2 pair_or(const tinygltf::Value& value, Vec2 fallback) {
  return value.ArrayLen() == 2 ? Vec2{number_or(value.Get(0), fallback.x), number_or(value.Get(1), fallback.y)}
                               : fallback;
}

double within_unit(double factor) { return std::clamp(factor, 0.0, 1.0); }

Texture::Wrap wrap_from_gltf(int code) {
  if (code == TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE) {
    return Texture::Wrap::clamp;
  }
  return code == TINYGLTF_TEXTURE_WRAP_MIRRORED_REPEAT ? Texture::Wrap::mirror : Texture::Wrap::repeat;
}

Material::Alpha alpha_from_gltf(const std::string& mode) {
  if (mode == "MASK") {
    return Material::Alpha::mask;
  }
  return mode == "BLEND" ? Material::Alpha::blend : Material::Alpha::opaque;
}

}  // namespace

Material GltfMaterials::read(int index) {
  if (index < 0) {
    return {};
  }
  const tinygltf::Material& from = document_.at(document_.model().materials, index, "material");
  const tinygltf::PbrMetallicRoughness& pbr = from.pbrMetallicRoughness;
  const auto map = [&](const auto& info, double strength = 1) {
    return read_use(info.index, info.texCoord, info.extensions, strength);
  };
  const std::vector<double>&color = pbr.baseColorFactor, &glow = from.emissiveFactor;
  // Older exporters write a strong glow as factors above 1.
  const double excess = std::max({1.0, glow[0], glow[1], glow[2]});
  const double strength =
      number_or(extension_member(from.extensions, "KHR_materials_emissive_strength", "emissiveStrength"), 1);
  const tinygltf::Value tag = from.extras.Has("surface_tag") ? from.extras.Get("surface_tag") : tinygltf::Value();
  return {
      .name = from.name,
      .color = {within_unit(color[0]), within_unit(color[1]), within_unit(color[2]), within_unit(color[3])},
      .metallic = within_unit(pbr.metallicFactor),
      .roughness = within_unit(pbr.roughnessFactor),
      .emissive = {within_unit(glow[0] / excess), within_unit(glow[1] / excess), within_unit(glow[2] / excess)},
      .alpha = alpha_from_gltf(from.alphaMode),
      .alpha_cutoff = std::max(from.alphaCutoff, 0.0),
      .double_sided = from.doubleSided,
      .color_map = map(pbr.baseColorTexture),
      .metallic_roughness_map = map(pbr.metallicRoughnessTexture),
      .normal_map = map(from.normalTexture, from.normalTexture.scale),
      .occlusion_map = map(from.occlusionTexture, within_unit(from.occlusionTexture.strength)),
      .emissive_map = map(from.emissiveTexture),
      .emissive_strength = std::clamp(strength * excess, 0.0, 1e30),
      .unlit = from.extensions.contains("KHR_materials_unlit"),
      .surface = tag.IsString() ? tag.Get<std::string>() : "",
  };
}

TextureUse GltfMaterials::read_use(int texture, int uv_set, const tinygltf::ExtensionMap& extensions, double strength) {
  if (texture < 0) {
    return {};
  }
  const auto transform = [&](const char* member) {
    return extension_member(extensions, "KHR_texture_transform", member);
  };
  const double set = number_or(transform("texCoord"), uv_set);
  if (set != 0 && set != 1) {
    throw Error(
        {utf8(document_.path())},
        fmt::format("a texture uses TEXCOORD_{}, and Croft keeps two UV maps; move it to the first or the second",
                    set));
  }
  if (!textures_.contains(texture)) {
    textures_[texture] = read_texture(texture);
  }
  return {.texture = textures_[texture],
          .uv_set = static_cast<int>(set),
          .offset = pair_or(transform("offset"), {0, 0}),
          .rotation = number_or(transform("rotation"), 0),
          .scale = pair_or(transform("scale"), {1, 1}),
          .strength = strength};
}

std::shared_ptr<const Texture> GltfMaterials::read_texture(int index) const {
  const tinygltf::Texture& from = document_.at(document_.model().textures, index, "texture");
  if (from.source < 0) {
    if (!from.extensions.empty()) {
      refuse_gltf_extension(document_.path(), from.extensions.begin()->first);
    }
    return nullptr;
  }
  auto texture = std::make_shared<Texture>();
  texture->bytes = document_.image(from.source);
  texture->media_type = texture_media_type(kind_of_file(texture->bytes));
  if (from.sampler >= 0) {
    const tinygltf::Sampler& sampler = document_.at(document_.model().samplers, from.sampler, "sampler");
    texture->wrap_u = wrap_from_gltf(sampler.wrapS);
    texture->wrap_v = wrap_from_gltf(sampler.wrapT);
    texture->nearest = sampler.magFilter == TINYGLTF_TEXTURE_FILTER_NEAREST;
  }
  return texture;
}

}  // namespace croft
