#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "croft/core/vectors.hpp"
#include "croft/data/attributes.hpp"
#include "croft/data/engine_use.hpp"

namespace croft {

/// An image as its file holds it, with how it is to be sampled.
struct Texture {
  enum class Wrap { repeat, clamp, mirror };

  std::string bytes;
  std::string media_type;  ///< "image/png" or "image/jpeg".
  Wrap wrap_u = Wrap::repeat;
  Wrap wrap_v = Wrap::repeat;
  bool nearest = false;  ///< Whether it is magnified without blending.
};

/// A material's use of a texture. Coordinates are scaled, then turned, then offset.
struct TextureUse {
  std::shared_ptr<const Texture> texture;  ///< Null for none.
  int uv_set = 0;
  Vec2 offset;
  double rotation = 0;  ///< In radians.
  Vec2 scale{1, 1};
  double strength = 1;  ///< Of a normal map or an occlusion map.
};

/// glTF's metallic-roughness material. Colours are linear.
struct Material {
  enum class Alpha { opaque, mask, blend };

  std::string name;
  std::array<double, 4> color{1, 1, 1, 1};
  double metallic = 0;
  double roughness = 1;
  Vec3 emissive;
  Alpha alpha = Alpha::opaque;
  double alpha_cutoff = 0.5;
  bool double_sided = false;
  TextureUse color_map, metallic_roughness_map, normal_map, occlusion_map, emissive_map;
  double emissive_strength = 1;  ///< Multiplies `emissive`, whose parts are at most 1.
  bool unlit = false;
  /// What its faces are to the rules, such as "grass" or "water". Empty for none.
  std::string surface;

  std::array<const TextureUse*, 5> maps() const {
    return {&color_map, &metallic_roughness_map, &normal_map, &occlusion_map, &emissive_map};
  }
};

/// The first three of a vertex's floats.
template <std::size_t Size>
constexpr Vec3 to_vec3(const std::array<float, Size>& v) {
  return {v[0], v[1], v[2]};
}

/// Never -0.
constexpr std::array<float, 3> to_float3(Vec3 v) {
  return {static_cast<float>(v.x) + 0.0F, static_cast<float>(v.y) + 0.0F, static_cast<float>(v.z) + 0.0F};
}

/// Triangles with one material, counter-clockwise from outside. The other vertex lists are as long as `positions`, or
/// empty.
struct ModelPart {
  std::vector<std::array<float, 3>> positions;
  std::vector<std::array<float, 3>> normals;
  std::vector<std::array<float, 4>> tangents;
  std::array<std::vector<std::array<float, 2>>, 2> uvs;
  std::vector<std::array<float, 4>> colors;  ///< Linear.
  std::vector<std::uint32_t> indices;
  Material material;
};

/// What an instance looks like, in Croft's axes, with its pivot at the origin.
struct Model {
  std::vector<ModelPart> parts;
};

/// The shape that stands for an asset in a game's physics, and in its footprint.
enum class Collider { none, box, capsule, convex, mesh };

/// A simpler model, for further away.
struct AssetLod {
  /// From which it is shown.
  Metres distance = 0;
  Model model;
};

/// A model under the name that the world file gives it.
struct Asset {
  std::string name;
  Model model;  ///< With the asset's own scale, rotation and pivot applied.
  Box bounds;
  /// Of a thing with no model: what it is to the game, such as "sound". Empty for all others.
  std::string marker;
  /// One row, which a spawn gives to each instance that has no attribute of that name.
  Attributes properties;
  Collider collider = Collider::none;
  /// In order of distance.
  std::vector<AssetLod> lods;
  Metres cull_distance = kInfinity;
  bool shadows = true;
  std::array<EngineUse, kEngineNames.size()> engines;

  const EngineUse& use_in(Engine engine) const { return engines.at(static_cast<std::size_t>(engine)); }
};

/// Of all that rules can learn of it: its name, model, collider and properties.
std::uint64_t content_hash(const Asset& asset);

/// What a part of the terrain is made of.
struct TerrainMaterial {
  /// Its name, its colour and its texture.
  Material material;
  /// How far the texture goes before it repeats.
  Metres tile = 4;
  /// How strongly its colour is mottled, from 0 to 1.
  double mottle = 0;
};

}  // namespace croft
