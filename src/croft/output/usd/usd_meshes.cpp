#include "croft/output/usd/usd_meshes.hpp"

#include <fmt/format.h>

#include "croft/algorithms/mesh/model_edits.hpp"
#include "croft/core/hash.hpp"
#include "croft/formats/archive.hpp"
#include "croft/output/folders/export_names.hpp"

namespace croft {
namespace {

constexpr std::string_view kEachVertex = R"((interpolation = "vertex"))";
constexpr std::array<std::string_view, 3> kUsdWraps{"repeat", "clamp", "mirror"};

Vec3 color_of(const Material& material) { return {material.color[0], material.color[1], material.color[2]}; }

// With the colour map's own offset and scale worked in, and v running upwards.
std::string usd_uv(const ModelPart& part, std::size_t vertex) {
  const TextureUse& map = part.material.color_map;
  const auto [u, v] = part.uvs[0][vertex];
  return fmt::format("({}, {})", static_cast<float>(u * map.scale.x + map.offset.x),
                     static_cast<float>(1 - v * map.scale.y - map.offset.y));
}

}  // namespace

void UsdMeshes::add_triangles(const ModelPart& part) {
  Box box;
  std::ranges::for_each(part.positions, [&](const auto& position) { box.include(to_vec3(position)); });
  layer_.line(R"(uniform token subdivisionScheme = "none")");
  layer_.line(fmt::format("float3[] extent = [{}, {}]", usd_vector(box.min), usd_vector(box.max)));
  layer_.line("int[] faceVertexCounts = " +
              usd_list(part.indices.size() / 3, [](std::size_t /*face*/) { return "3"; }));
  layer_.line(fmt::format("int[] faceVertexIndices = [{}]", fmt::join(part.indices, ", ")));
  layer_.line("point3f[] points = " +
              usd_list(part.positions.size(), [&](std::size_t at) { return usd_vector(to_vec3(part.positions[at])); }));
}

void UsdMeshes::add(const Model& model, bool collides) {
  for (std::size_t index = 0; const ModelPart& part : model.parts) {
    layer_.open(
        "Mesh", fmt::format("part{}", index++),
        fmt::format(R"(prepend apiSchemas = ["MaterialBindingAPI"{}])", collides ? R"(, "PhysicsCollisionAPI")" : ""));
    add_triangles(part);
    const auto add_list = [&](std::string_view head, std::size_t count, const auto& text_of) {
      if (count > 0) {
        layer_.line(fmt::format("{} = {} {}", head, usd_list(count, text_of), kEachVertex));
      }
    };
    const Vec3 color = color_of(part.material);
    add_list("normal3f[] normals", part.normals.size(),
             [&](std::size_t at) { return fmt::format("({:.4g})", fmt::join(part.normals[at], ", ")); });
    add_list("texCoord2f[] primvars:st", part.uvs[0].size(), [&](std::size_t at) { return usd_uv(part, at); });
    add_list("color3f[] primvars:displayColor", part.colors.size(), [&](std::size_t at) {
      return fmt::format("({:.3g})", fmt::join(to_float3(to_vec3(part.colors[at]) * color), ", "));
    });
    if (part.colors.empty()) {
      layer_.line(fmt::format("color3f[] primvars:displayColor = [{}]", usd_vector(color)));
    }
    layer_.line(fmt::format("uniform bool doubleSided = {}", part.material.double_sided));
    layer_.line(fmt::format("rel material:binding = <{}>", path_of({part.material, !part.colors.empty()})));
    layer_.close();
  }
}

void UsdMeshes::add_guide(std::string_view name, const Mesh& mesh, Vec3 origin, std::string_view approximation) {
  layer_.open(
      "Mesh", name,
      approximation.empty() ? "" : R"(prepend apiSchemas = ["PhysicsCollisionAPI", "PhysicsMeshCollisionAPI"])");
  ModelPart part{.indices = mesh.corners};
  std::ranges::transform(mesh.positions, std::back_inserter(part.positions),
                         [&](Vec3 place) { return to_float3(place - origin); });
  add_triangles(part);
  layer_.line(R"(uniform token purpose = "guide")");
  if (!approximation.empty()) {
    layer_.line(fmt::format(R"(uniform token physics:approximation = "{}")", approximation));
  }
  layer_.close();
}

std::string UsdMeshes::path_of(const Look& look) {
  ByteWriter content;
  ImagesUsed images;
  archive_material(content, look.material, images);
  content.put(look.has_vertex_colors);
  const std::string name = fmt::format("{}_{:08x}", safe_name(look.material.name), hash_text(content.bytes()) >> 32);
  looks_.emplace(name, look);
  return fmt::format("/{}/Looks/{}", root_, name);
}

void UsdMeshes::add_texture(const std::string& material, std::string_view name, const TextureUse& use,
                            std::string_view more) {
  if (!use.texture) {
    return;
  }
  files_.put(folder_ + texture_path(*use.texture), use.texture->bytes);
  layer_.open("Shader", name);
  layer_.line(R"(uniform token info:id = "UsdUVTexture")");
  layer_.line(fmt::format("asset inputs:file = {}", layer_.asset(texture_path(*use.texture))));
  layer_.line(fmt::format("float2 inputs:st.connect = <{}/st.outputs:result>", material));
  layer_.line(fmt::format(R"(token inputs:wrapS = "{}"; token inputs:wrapT = "{}")",
                          kUsdWraps.at(static_cast<std::size_t>(use.texture->wrap_u)),
                          kUsdWraps.at(static_cast<std::size_t>(use.texture->wrap_v))));
  layer_.line(more);
  layer_.line("float3 outputs:rgb; float outputs:g; float outputs:b; float outputs:a");
  layer_.close();
}

void UsdMeshes::add_material(const std::string& name, const Look& look) {
  constexpr std::string_view kRaw = R"(token inputs:sourceColorSpace = "raw"; )";
  const Material& material = look.material;
  const std::string path = fmt::format("/{}/Looks/{}", root_, name);
  const auto input = [&](std::string_view head, const TextureUse& use, std::string_view output,
                         const std::string& otherwise) {
    layer_.line(use.texture ? fmt::format("{}.connect = <{}/{}>", head, path, output)
                            : fmt::format("{} = {}", head, otherwise));
  };
  layer_.open("Material", name);
  layer_.line(fmt::format("token outputs:surface.connect = <{}/surface.outputs:surface>", path));
  layer_.open("Shader", "surface");
  layer_.line(R"(uniform token info:id = "UsdPreviewSurface")");
  input("color3f inputs:diffuseColor", material.color_map, "color.outputs:rgb", usd_vector(color_of(material)));
  if (look.has_vertex_colors && !material.color_map.texture) {
    layer_.line(fmt::format("color3f inputs:diffuseColor.connect = <{}/displayColor.outputs:result>", path));
  }
  input("float inputs:metallic", material.metallic_roughness_map, "finish.outputs:b",
        fmt::to_string(material.metallic));
  input("float inputs:roughness", material.metallic_roughness_map, "finish.outputs:g",
        fmt::to_string(material.roughness));
  input("color3f inputs:emissiveColor", material.emissive_map, "glow.outputs:rgb",
        usd_vector(material.emissive * material.emissive_strength));
  input("normal3f inputs:normal", material.normal_map, "normal.outputs:rgb", "(0, 0, 1)");
  if (material.alpha != Material::Alpha::opaque) {
    input("float inputs:opacity", material.color_map, "color.outputs:a", fmt::to_string(material.color[3]));
    layer_.line(fmt::format("float inputs:opacityThreshold = {}",
                            material.alpha == Material::Alpha::mask ? material.alpha_cutoff : 0));
  }
  layer_.line("token outputs:surface");
  layer_.close();
  const bool has_maps =
      std::ranges::any_of(material.maps(), [](const TextureUse* map) { return map->texture != nullptr; });
  for (const auto& [primvar, type, is_used] :
       {std::tuple{"st", "float2", has_maps}, {"displayColor", "float3", look.has_vertex_colors}}) {
    if (is_used) {
      layer_.open("Shader", primvar);
      layer_.line(fmt::format(
          R"(uniform token info:id = "UsdPrimvarReader_{1}"; string inputs:varname = "{0}"; {1} outputs:result)",
          primvar, type));
      layer_.close();
    }
  }
  const Vec3 glow = material.emissive * material.emissive_strength;
  add_texture(path, "color", material.color_map,
              fmt::format("float4 inputs:scale = ({})", fmt::join(material.color, ", ")));
  add_texture(path, "finish", material.metallic_roughness_map,
              fmt::format("{}float4 inputs:scale = (1, {}, {}, 1)", kRaw, material.roughness, material.metallic));
  add_texture(path, "glow", material.emissive_map,
              fmt::format("float4 inputs:scale = ({}, {}, {}, 1)", glow.x, glow.y, glow.z));
  add_texture(path, "normal", material.normal_map,
              fmt::format("{}float4 inputs:scale = (2, 2, 2, 1); float4 inputs:bias = (-1, -1, -1, 0)", kRaw));
  layer_.close();
}

void UsdMeshes::add_materials() {
  if (!looks_.empty()) {
    layer_.open("Scope", "Looks");
    std::ranges::for_each(looks_, [&](const auto& look) { add_material(look.first, look.second); });
    layer_.close();
  }
}

}  // namespace croft
