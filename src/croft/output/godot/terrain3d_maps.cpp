#include "croft/output/godot/terrain3d_maps.hpp"

#include <fmt/format.h>

#include <bit>

#include "croft/formats/exr_writer.hpp"
#include "croft/output/folders/export_names.hpp"

namespace croft {
namespace {

// Terrain3D's default region, in samples. An image is imported at the corner of one.
constexpr std::int64_t kTerrain3dRegion = 256;
constexpr std::size_t kMostTerrain3dTextures = 32;

// The bits of a float: the strongest material, the next, the share of that one, and whether there is a hole.
float control_at(const TerrainSheet& sheet, std::span<const std::size_t> materials, std::int64_t i, std::int64_t j) {
  std::array<std::uint32_t, 2> ids{}, weights{};
  for (std::uint32_t id = 0; id < std::min(materials.size(), kMostTerrain3dTextures); ++id) {
    if (const std::uint32_t weight = sheet.weight(materials[id], i, j); weight > weights[0]) {
      ids = {id, ids[0]};
      weights = {weight, weights[0]};
    } else if (weight > weights[1]) {
      ids[1] = id;
      weights[1] = weight;
    }
  }
  const std::uint32_t blend = 255 * weights[1] / std::max(weights[0] + weights[1], 1U);
  return std::bit_cast<float>(ids[0] << 27 | ids[blend > 0 ? 1 : 0] << 22 | blend << 14 |
                              (sheet.is_open(i, j) ? 4U : 0U));
}

}  // namespace

std::string write_terrain3d_maps(const std::string& name, const TerrainSheet& sheet,
                                 std::span<const TerrainMaterial> materials, Vec3 origin, ExportFolder::Group& files) {
  const Window& window = sheet.window();
  // The sample that lies at Godot's origin. Columns run east from it and rows south.
  const std::int64_t zero_i = square_index(origin.x + window.spacing / 2, window.spacing),
                     zero_j = square_index(origin.y + window.spacing / 2, window.spacing);
  const auto region_start = [](std::int64_t sample) {
    return floor_divide(sample, kTerrain3dRegion) * kTerrain3dRegion;
  };
  const Window pixels{window.spacing, region_start(window.west - zero_i), region_start(zero_j - window.north + 1),
                      region_start(window.east - 1 - zero_i) + kTerrain3dRegion,
                      region_start(zero_j - window.south) + kTerrain3dRegion};
  const std::vector<std::size_t> used = sheet.materials();
  const auto write = [&](std::string_view kind, const auto& value_at) {
    std::vector<float> values;
    values.reserve(pixels.size());
    for (std::int64_t row = pixels.south; row < pixels.north; ++row) {
      for (std::int64_t column = pixels.west; column < pixels.east; ++column) {
        values.push_back(value_at(zero_i + column, zero_j - row));
      }
    }
    files.put(fmt::format("terrain3d/{}-{}.exr", name, kind), encode_rgb_exr(values, static_cast<int>(pixels.width())));
  };
  write("height", [&](std::int64_t i, std::int64_t j) { return static_cast<float>(sheet.height(i, j) - origin.z); });
  write("control", [&](std::int64_t i, std::int64_t j) { return control_at(sheet, used, i, j); });
  // Godot's own importer would compress them.
  files.put("terrain3d/.gdignore", "");

  std::vector<std::string> textures;
  std::ranges::for_each(used, [&](std::size_t place) {
    textures.push_back(fmt::format("{} `{}`", textures.size(), safe_name(materials[place].material.name)));
  });
  const Vec2 left = Vec2{window.place(zero_i), window.place(zero_j)} - origin.plan();
  return fmt::format(
      "- `terrain3d/{0}-height.exr` and `{0}-control.exr`: vertex spacing {1}, import position ({2}, {3}), scale 1, "
      "offset 0. Textures: {4}.{5}\n",
      name, window.spacing, window.place(pixels.west), window.place(pixels.south),
      textures.empty() ? "one" : fmt::format("{}", fmt::join(textures, ", ")),
      length(left) > 1e-6 ? fmt::format(" It lies {:.3g} m off, since --origin is not at a sample.", length(left))
                          : "");
}

}  // namespace croft
