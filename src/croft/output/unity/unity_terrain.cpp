#include "croft/output/unity/unity_terrain.hpp"

#include <fmt/format.h>

#include "croft/formats/byte_stream.hpp"
#include "croft/formats/glb_file.hpp"
#include "croft/formats/png_writer.hpp"
#include "croft/output/folders/export_names.hpp"
#include "croft/output/unity/unity_scene.hpp"

namespace croft {
namespace {

constexpr std::int64_t kLeastUnitySquares = 32, kMostUnitySquares = 512;

// Its first row is the south edge, which is Unity's z = 0.
std::string raw_heights(const TerrainSheet& sheet, const Window& tile, Range range) {
  ByteWriter bytes;
  for (std::int64_t j = tile.south; j < tile.north; ++j) {
    for (std::int64_t i = tile.west; i < tile.east; ++i) {
      bytes.put(level_of(sheet.height(i, j), range));
    }
  }
  return std::move(bytes.bytes());
}

// A pixel for each square, with north at the top.
template <class PixelAt>
Image squares_image(const Window& tile, const PixelAt& pixel_at) {
  const auto side = static_cast<int>(tile.width() - 1);
  Image image = Image::blank(side, side);
  for (int y = 0; y < side; ++y) {
    for (int x = 0; x < side; ++x) {
      image.at(x, side - 1 - y) = pixel_at(x, y);
    }
  }
  return image;
}

// Unity stretches a splat map from edge to edge, though it has a row and a column fewer than the heights.
Image splat_map(const TerrainSheet& sheet, const Window& tile, std::span<const std::size_t> materials) {
  const auto last = static_cast<double>(tile.width() - 2);
  return squares_image(tile, [&](int x, int y) {
    std::array<std::uint8_t, 4> parts{};
    for (std::size_t part = 0; part < materials.size(); ++part) {
      const auto along = [&](std::int64_t j) {
        return Range{1.0 * sheet.weight(materials[part], tile.west + x, j),
                     1.0 * sheet.weight(materials[part], tile.west + x + 1, j)}
            .at(x / last);
      };
      parts.at(part) =
          static_cast<std::uint8_t>(std::round(Range{along(tile.south + y), along(tile.south + y + 1)}.at(y / last)));
    }
    return Pixel{parts[0], parts[1], parts[2], parts[3]};
  });
}

std::string layer_json(const TerrainMaterial& ground, ExportFolder::Group& files) {
  const std::shared_ptr<const Texture>& texture = ground.material.color_map.texture;
  if (texture) {
    files.put(texture_path(*texture), texture->bytes);
  }
  return fmt::format(R"({{"material":{},"color":[{}],"texture":"{}","roughness":{},"tile":{}}})",
                     json_string(ground.material.name), fmt::join(ground.material.color, ","),
                     texture ? texture_path(*texture) : "", ground.material.roughness, ground.tile);
}

std::string tile_members(const std::string& stem, const TerrainSheet& sheet, const Window& tile, Range range,
                         ExportFolder::Group& files) {
  files.put(stem + ".raw", raw_heights(sheet, tile, range));
  std::vector<std::string> splats;
  const std::vector<std::size_t> used = sheet.materials();
  for (std::size_t first = 0; first < used.size(); first += 4) {
    const std::string path = fmt::format("{}-splat{}.png", stem, first / 4);
    files.put(path, encode_png(splat_map(
                        sheet, tile, std::span(used).subspan(first, std::min<std::size_t>(4, used.size() - first)))));
    splats.push_back(json_string(path));
  }
  const Image holes = squares_image(tile, [&](int x, int y) {
    return sheet.is_hole(tile.west + x, tile.south + y) ? Pixel{} : Pixel{255, 255, 255};
  });
  const bool has_holes = std::ranges::count(holes.pixels, Pixel{}) > 0;
  if (has_holes) {
    files.put(stem + "-holes.png", encode_png(holes));
  }
  const Metres side = tile.place(tile.width() - 1);
  return fmt::format(R"(,"heights":"{}.raw","resolution":{},"size":[{}],"splats":[{}],"holes":"{}")", stem,
                     tile.width(), unity_numbers({side, side, range.high - range.low}), fmt::join(splats, ","),
                     has_holes ? stem + "-holes.png" : "");
}

}  // namespace

std::string write_unity_terrain(const std::string& name, const TerrainSheet& sheet,
                                std::span<const TerrainMaterial> materials, Vec3 origin, ExportFolder::Group& files) {
  const Window& all = sheet.window();
  std::int64_t squares = kLeastUnitySquares;
  while (squares < std::min(kMostUnitySquares, std::max(all.width(), all.height()) - 1)) {
    squares *= 2;
  }
  const Range range = sheet.range();
  UnityScene scene(files);
  for (std::int64_t z = 0; z * squares < all.height() - 1; ++z) {
    for (std::int64_t x = 0; x * squares < all.width() - 1; ++x) {
      const std::int64_t west = all.west + x * squares, south = all.south + z * squares;
      const std::string label = fmt::format("{}_{}_{}", name, x, z);
      scene.node(
          label,
          fmt::format(R"(,"pose":[{}]{})", unity_pose(Vec3{all.place(west), all.place(south), range.low} - origin),
                      tile_members("terrain/" + label, sheet,
                                   {all.spacing, west, south, west + squares + 1, south + squares + 1}, range, files)));
    }
  }
  std::vector<std::string> layers;
  std::ranges::for_each(sheet.materials(),
                        [&](std::size_t place) { layers.push_back(layer_json(materials[place], files)); });
  const std::string path = fmt::format("terrain/{}.croft", name);
  files.put(path, scene.finish(fmt::format(R"(,"layers":[{}])", fmt::join(layers, ","))));
  return path;
}

}  // namespace croft
