#include "croft/world/material_settings.hpp"

#include "croft/core/paths.hpp"
#include "croft/core/spelling.hpp"
#include "croft/formats/texture_image.hpp"
#include "croft/graph/section.hpp"
#include "croft/graph/setting_color.hpp"

namespace croft {
namespace {

constexpr Param<FilePath> kTextureFile{"texture", ""};
constexpr Param<Metres> kTextureTile{"tile", "", {.initial = 4, .min = 0.01, .max = 1e5, .unit = "m"}};
constexpr Param<double> kMaterialRoughness{"roughness", "", {.initial = 1, .min = 0, .max = 1}};
constexpr Param<double> kMaterialMottle{"mottle", "", {.initial = 0.5, .min = 0, .max = 1}};

struct CheckedTexture {
  Texture texture;

  std::size_t bytes() const { return texture.bytes.size(); }
};

std::shared_ptr<const Texture> read_ground_texture(const std::string& path, const FileView& files) {
  const auto checked = files.decoded<CheckedTexture>(utf8_path(path), "texture", [&](const std::string& bytes) {
    if (!decode_texture(bytes)) {
      throw Error({path}, "it is damaged, or is neither a PNG nor a JPEG; save it again as one of those");
    }
    return CheckedTexture{{bytes, bytes.starts_with("\x89PNG") ? "image/png" : "image/jpeg"}};
  });
  return {checked, &checked->texture};
}

}  // namespace

TerrainMaterial read_material(const Setting& entry, const FileView& files, std::vector<Diagnostic>& problems) {
  Section section(entry, "material " + in_quotes(entry.key), {"color", "texture", "tile", "roughness", "mottle"},
                  problems);
  const Setting* color = section.find("color");
  const Setting* texture = section.find("texture");
  if (section.sound() && color == nullptr && texture == nullptr) {
    section.report(entry.where, R"(give it a "color", a "texture" or both)");
  } else if (const Setting* tile = section.find("tile"); section.sound() && tile != nullptr && texture == nullptr) {
    section.report(tile->where, R"("tile" is the size of a texture; give it a "texture", or leave "tile" out)");
  }
  Material material{.name = entry.key, .roughness = section[kMaterialRoughness].value_or(1)};
  if (color != nullptr) {
    section.attempt(color->where, [&] {
      const auto [red, green, blue] = linear_color(*color);
      material.color = {red, green, blue, 1};
    });
  }
  if (texture != nullptr) {
    section.attempt(texture->where, [&] {
      material.color_map.texture = read_ground_texture(read_setting(kTextureFile, *texture).path, files);
    });
  }
  return {material, section[kTextureTile].value_or(4), section[kMaterialMottle].value_or(0)};
}

}  // namespace croft
