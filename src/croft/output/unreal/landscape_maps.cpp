#include "croft/output/unreal/landscape_maps.hpp"

#include <fmt/format.h>

#include "croft/formats/png_writer.hpp"
#include "croft/output/folders/export_names.hpp"
#include "croft/output/unreal/unreal_axes.hpp"

namespace croft {
namespace {

// The sizes that Unreal's manual recommends.
constexpr std::array<std::int64_t, 7> kLandscapeSides{127, 253, 505, 1009, 2017, 4033, 8129};

template <class ValueAt>
std::string landscape_png(const Window& tile, const ValueAt& value_at) {
  std::vector<decltype(value_at(0, 0))> levels;
  levels.reserve(tile.size());
  for (std::int64_t j = tile.north; j-- > tile.south;) {
    for (std::int64_t i = tile.west; i < tile.east; ++i) {
      levels.push_back(value_at(i, j));
    }
  }
  return encode_grey_png(levels, static_cast<int>(tile.width()));
}

}  // namespace

// Samples are never resampled: a landscape is the next size up, and what lies beyond the terrain is marked as a hole.
std::string write_landscape_maps(const std::string& name, const TerrainSheet& sheet,
                                 std::span<const TerrainMaterial> materials, Vec3 origin, ExportFolder::Group& files) {
  const Window& all = sheet.window();
  const std::int64_t side =
      *std::lower_bound(kLandscapeSides.begin(), kLandscapeSides.end() - 1, std::max(all.width(), all.height()));
  const bool is_tiled = side < std::max(all.width(), all.height());
  const Range range = sheet.range();
  std::string rows;
  for (std::int64_t y = 0; y * (side - 1) < all.height() - 1; ++y) {
    for (std::int64_t x = 0; x * (side - 1) < all.width() - 1; ++x) {
      const std::int64_t west = all.west + x * (side - 1), north = all.north - y * (side - 1);
      const Window tile{all.spacing, west, north - side, west + side, north};
      const std::string stem = fmt::format("landscape/{}{}", name, is_tiled ? fmt::format("-{}-{}", x, y) : "");
      files.put(stem + ".png", landscape_png(tile, [&](std::int64_t i, std::int64_t j) {
                  return level_of(sheet.height(i, j), range);
                }));
      files.put(stem + "-holes.png", landscape_png(tile, [&](std::int64_t i, std::int64_t j) -> std::uint8_t {
                  return sheet.is_open(i, j) ? 255 : 0;
                }));
      for (const std::size_t material : sheet.materials()) {
        files.put(fmt::format("{}-layer{}-{}.png", stem, material, safe_name(materials[material].material.name)),
                  landscape_png(tile, [&](std::int64_t i, std::int64_t j) { return sheet.weight(material, i, j); }));
      }
      const Vec3 corner = to_unreal(Vec3{all.place(west), all.place(north - 1), range.at(0.5)} - origin);
      rows += fmt::format("| `{}.png` | {} | {}, {}, {} | {}, {}, {} |\n", stem, side, corner.x, corner.y, corner.z,
                          all.spacing * 100, all.spacing * 100, (range.high - range.low) * 100 / 512);
    }
  }
  return rows;
}

}  // namespace croft
