#include "croft/output/godot/godot_meshes.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "croft/algorithms/mesh/model_edits.hpp"
#include "croft/core/srgb.hpp"
#include "croft/formats/byte_stream.hpp"
#include "croft/formats/glb_file.hpp"
#include "croft/formats/gltf_axes.hpp"
#include "croft/output/folders/export_names.hpp"

namespace croft {
namespace {

// The bits of Mesh.ArrayFormat. The last marks the layout that Godot has had since 4.2.
constexpr std::uint64_t kVerticesNormalsTangents = 7, kHasColors = 8, kHasUvs = 16, kHasSecondUvs = 32,
                        kHasIndices = 4096, kSecondLayout = std::uint64_t{1} << 35;

std::string godot_color(Vec3 linear, double alpha) {
  return fmt::format(
      "Color({}, {})",
      godot_floats(to_float3({srgb_from_linear(linear.x), srgb_from_linear(linear.y), srgb_from_linear(linear.z)})),
      static_cast<float>(alpha));
}

// A linear byte would band in dark colours.
std::uint8_t shown_byte(float linear) {
  static const auto bytes = [] {
    std::array<std::uint8_t, 4096> all;
    for (std::size_t step = 0; step < all.size(); ++step) {
      all.at(step) = static_cast<std::uint8_t>(std::round(255 * srgb_from_linear(static_cast<double>(step) / 4095)));
    }
    return all;
  }();
  return bytes.at(static_cast<std::size_t>(std::round(std::clamp(linear, 0.0F, 1.0F) * 4095)));
}

// A direction as a place on an unfolded octahedron, from 0 to 1.
Vec2 octahedral(Vec3 way) {
  way = to_gltf(normalized(way));
  const double size = std::abs(way.x) + std::abs(way.y) + std::abs(way.z);
  const Vec2 front{way.x / size, way.y / size};
  const Vec2 back{(1 - std::abs(front.y)) * (front.x >= 0 ? 1 : -1), (1 - std::abs(front.x)) * (front.y >= 0 ? 1 : -1)};
  return (way.z >= 0 ? front : back) * 0.5 + Vec2{0.5, 0.5};
}

void put_fractions(Vec2 place, ByteWriter& bytes) {
  bytes.put(static_cast<std::uint16_t>(place.x * 65535));
  bytes.put(static_cast<std::uint16_t>(place.y * 65535));
}

// Godot takes a tangent with every normal, and makes none for a normal map.
std::vector<std::array<float, 4>> tangents_of(const ModelPart& part) {
  if (!part.tangents.empty()) {
    return part.tangents;
  }
  std::vector<std::array<float, 4>> tangents(part.positions.size(), {1, 0, 0, 1});
  const auto& uvs = part.uvs[0];
  for (std::size_t first = 0; part.material.normal_map.texture && !uvs.empty() && first < part.indices.size();
       first += 3) {
    const auto corners = std::span(part.indices).subspan(first, 3);
    const auto edge = [&](std::size_t to) {
      return to_vec3(part.positions[corners[to]]) - to_vec3(part.positions[corners[0]]);
    };
    const auto step = [&](std::size_t to) {
      return Vec2{uvs[corners[to]][0] - uvs[corners[0]][0], uvs[corners[to]][1] - uvs[corners[0]][1]};
    };
    const double turn = cross(step(1), step(2)) < 0 ? -1 : 1;
    const auto [x, y, z] = to_float3(normalized((edge(1) * step(2).y - edge(2) * step(1).y) * turn, {1, 0, 0}));
    // Since v runs down the picture, one that is not mirrored turns the other way.
    std::ranges::for_each(corners,
                          [&](std::uint32_t vertex) { tangents[vertex] = {x, y, z, static_cast<float>(-turn)}; });
  }
  return tangents;
}

std::string vertex_bytes(const ModelPart& part) {
  ByteWriter bytes;
  std::ranges::for_each(part.positions,
                        [&](const auto& position) { bytes.put(to_float3(to_gltf(to_vec3(position)))); });
  const std::vector<std::array<float, 4>> tangents = tangents_of(part);
  for (std::size_t vertex = 0; vertex < part.positions.size(); ++vertex) {
    put_fractions(octahedral(to_vec3(part.normals[vertex])), bytes);
    const Vec2 tangent = octahedral(to_vec3(tangents[vertex]));
    const double half = std::max(tangent.y, 1.0 / 32767) / 2;
    put_fractions({tangent.x, tangents[vertex][3] < 0 ? 0.5 - half : 0.5 + half}, bytes);
  }
  return std::move(bytes.bytes());
}

std::string attribute_bytes(const ModelPart& part) {
  ByteWriter bytes;
  for (std::size_t vertex = 0; vertex < part.positions.size(); ++vertex) {
    if (!part.colors.empty()) {
      const auto [red, green, blue, alpha] = part.colors[vertex];
      bytes.put(std::array{shown_byte(red), shown_byte(green), shown_byte(blue),
                           static_cast<std::uint8_t>(std::clamp(alpha, 0.0F, 1.0F) * 255)});
    }
    for (const auto& uvs : part.uvs) {
      if (!uvs.empty()) {
        bytes.put(uvs[vertex]);
      }
    }
  }
  return std::move(bytes.bytes());
}

// Godot's triangles run clockwise.
constexpr std::size_t clockwise(std::size_t corner) { return corner - corner % 3 + (3 - corner % 3) % 3; }

std::string index_bytes(const ModelPart& part) {
  ByteWriter bytes;
  for (std::size_t corner = 0; corner < part.indices.size(); ++corner) {
    const std::uint32_t index = part.indices[clockwise(corner)];
    part.positions.size() <= 65536 ? bytes.put(static_cast<std::uint16_t>(index)) : bytes.put(index);
  }
  return std::move(bytes.bytes());
}

std::string surface_text(const ModelPart& part, const std::string& material) {
  if (part.normals.empty()) {
    return surface_text(faceted(part), material);
  }
  Box box;
  std::ranges::for_each(part.positions, [&](const auto& position) { box.include(to_gltf(to_vec3(position))); });
  const std::string attributes = attribute_bytes(part);
  const std::uint64_t format = kVerticesNormalsTangents | kHasIndices | kSecondLayout |
                               (part.colors.empty() ? 0 : kHasColors) | (part.uvs[0].empty() ? 0 : kHasUvs) |
                               (part.uvs[1].empty() ? 0 : kHasSecondUvs);
  return fmt::format(
      "{{\n\"aabb\": AABB({}, {}),\n{}\"format\": {},\n\"index_count\": {},\n\"index_data\": {},\n\"material\": {},\n"
      "\"name\": {},\n\"primitive\": 3,\n\"uv_scale\": Vector4(0, 0, 0, 0),\n\"vertex_count\": {},\n\"vertex_data\": "
      "{}\n}}",
      godot_floats(to_float3(box.min)), godot_floats(to_float3(box.size())),
      attributes.empty() ? "" : fmt::format("\"attribute_data\": {},\n", godot_bytes(attributes)), format,
      part.indices.size(), godot_bytes(index_bytes(part)), material, json_string(part.material.name),
      part.positions.size(), godot_bytes(vertex_bytes(part)));
}

}  // namespace

std::string godot_material(const Material& material, bool has_vertex_colors, GodotFile& file,
                           ExportFolder::Group& files) {
  const auto& [red, green, blue, alpha] = material.color;
  std::string lines = fmt::format("resource_name = {}\nalbedo_color = {}\nmetallic = {}\nroughness = {}\n",
                                  json_string(material.name), godot_color({red, green, blue}, alpha),
                                  static_cast<float>(material.metallic), static_cast<float>(material.roughness));
  const auto add_if = [&](bool is_wanted, std::string_view more) { lines += is_wanted ? more : ""; };
  const auto add_map = [&](const TextureUse& use, std::string_view name, std::string_view more) {
    if (use.texture) {
      files.put(texture_path(*use.texture), use.texture->bytes);
      lines += fmt::format("{}{}_texture = {}\n", more, name, file.external("Texture2D", texture_path(*use.texture)));
    }
  };
  const TextureUse& color = material.color_map;
  add_map(color, "albedo",
          fmt::format("uv1_scale = Vector3({}, {}, 1)\nuv1_offset = Vector3({}, {}, 0)\n", color.scale.x, color.scale.y,
                      color.offset.x, color.offset.y));
  add_map(material.metallic_roughness_map, "metallic", "metallic_texture_channel = 2\n");
  add_map(material.metallic_roughness_map, "roughness", "roughness_texture_channel = 1\n");
  add_map(material.normal_map, "normal",
          fmt::format("normal_enabled = true\nnormal_scale = {}\n", material.normal_map.strength));
  add_map(material.occlusion_map, "ao",
          fmt::format("ao_enabled = true\nao_on_uv2 = {}\n", material.occlusion_map.uv_set == 1));
  add_map(material.emissive_map, "emission", "emission_operator = 1\n");
  add_if(material.emissive != Vec3{},
         fmt::format("emission_enabled = true\nemission = {}\nemission_energy_multiplier = {}\n",
                     godot_color(material.emissive, 1), material.emissive_strength));
  add_if(color.texture && color.texture->nearest, "texture_filter = 2\n");
  add_if(color.texture && color.texture->wrap_u == Texture::Wrap::clamp, "texture_repeat = false\n");
  add_if(material.alpha == Material::Alpha::blend, "transparency = 1\n");
  add_if(material.alpha == Material::Alpha::mask,
         fmt::format("transparency = 2\nalpha_scissor_threshold = {}\n", material.alpha_cutoff));
  add_if(material.double_sided, "cull_mode = 2\n");
  add_if(material.unlit, "shading_mode = 0\n");
  add_if(has_vertex_colors, "vertex_color_use_as_albedo = true\nvertex_color_is_srgb = true\n");
  add_if(!material.surface.empty(), fmt::format("metadata/surface_tag = {}\n", json_string(material.surface)));
  return lines;
}

std::string godot_surfaces(const Model& model, const std::function<std::string(std::size_t)>& material_of) {
  std::vector<std::string> surfaces;
  surfaces.reserve(model.parts.size());
  for (const ModelPart& part : model.parts) {
    surfaces.push_back(surface_text(part, material_of(surfaces.size())));
  }
  return fmt::format("_surfaces = [{}]\n", fmt::join(surfaces, ", "));
}

std::string godot_mesh(const Model& model, std::string_view purpose, GodotFile& file, ExportFolder::Group& files) {
  return godot_surfaces(model, [&](std::size_t index) {
    const ModelPart& part = model.parts[index];
    return file.inner("StandardMaterial3D", fmt::format("{} {}", purpose, index),
                      godot_material(part.material, !part.colors.empty(), file, files));
  });
}

std::string godot_faces(const Model& model) {
  std::vector<Vec3> corners;
  for (const ModelPart& part : model.parts) {
    for (std::size_t corner = 0; corner < part.indices.size(); ++corner) {
      corners.push_back(to_vec3(part.positions[part.indices[clockwise(corner)]]));
    }
  }
  return fmt::format("data = {}\n", godot_vectors(corners));
}

std::string godot_hull(const Mesh& piece, Vec3 origin) {
  std::vector<Vec3> places = piece.positions;
  std::ranges::for_each(places, [&](Vec3& place) { place = place - origin; });
  return fmt::format("points = {}\n", godot_vectors(places));
}

}  // namespace croft
