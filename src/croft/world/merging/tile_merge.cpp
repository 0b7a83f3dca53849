#include "croft/world/merging/tile_merge.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "croft/core/paths.hpp"
#include "croft/nodes/tile_label.hpp"

namespace croft::merging {
namespace {

// From the versions' labels, or from their folder if an image editor has dropped them all.
TileFormat shared_format(const Three<std::string>& versions, const std::filesystem::path& file) {
  const bool is_sculpted = file.extension() == ".exr";
  std::optional<TileFormat> format;
  for (const Side side : kSides) {
    if (side == kBase && versions[side].empty()) {
      continue;
    }
    const TileImage image = decode_tile(versions[side], is_sculpted ? Holds::offsets : Holds::mask, {utf8(file)});
    if (!image.label.empty()) {
      const TileFormat own = format_in_label(image.label, file);
      if (format && own != *format) {
        throw Error({utf8(file)},
                    fmt::format("one version holds {}, and another {}", in_words(*format), in_words(own)));
      }
      format = own;
    }
  }
  const FileView files;
  if (!format && !files.version(file.parent_path() / kTilesFile)) {
    throw Error({utf8(file)}, fmt::format("has no label and no {} beside it, so it is not a tile", kTilesFile));
  }
  return format ? *format : read_tile_format(files, file.parent_path() / kTilesFile);
}

std::string conflict_message(std::size_t count, const Window& in_tile, TileIndex index, Metres spacing) {
  const Window tile = index.samples(spacing);
  const auto metres = [&](std::int64_t sample) { return static_cast<double>(sample) * spacing; };
  return fmt::format(
      "both changed {} sample{}, within {},{},{},{} in the world (pixels {},{} to {},{}); ours are kept there and the "
      "rest is merged, so look at that place, brush it again if need be, and `git add` the file",
      count, count == 1 ? "" : "s", metres(tile.west + in_tile.west), metres(tile.south + in_tile.south),
      metres(tile.west + in_tile.east - 1), metres(tile.south + in_tile.north - 1), in_tile.west,
      kBrushTileSide - in_tile.north, in_tile.east - 1, kBrushTileSide - 1 - in_tile.south);
}

}  // namespace

std::optional<TileIndex> tile_named_by(const std::filesystem::path& file) {
  const std::string name = utf8(file.stem());
  TileIndex index;
  std::from_chars(name.data(), name.data() + name.size(), index.i);
  std::from_chars(name.data() + (name.find('_') + 1), name.data() + name.size(), index.j);
  const bool is_image = file.extension() == ".png" || file.extension() == ".exr";
  return is_image && name == fmt::format("{}_{}", index.i, index.j) ? std::optional(index) : std::nullopt;
}

MergedFile merge_tile(const Three<std::string>& versions, const std::filesystem::path& file) {
  const TileFormat format = shared_format(versions, file);
  Three<Marks> marks;
  for (const Side side : kSides) {
    marks[side] = versions[side].empty() ? Marks(kBrushTileSize, 0)
                                         : decode_tile(versions[side], format.holds, {utf8(file)}).marks;
  }
  Marks joined(kBrushTileSize);
  std::size_t clashes = 0;
  Window around{format.spacing, kBrushTileSide, kBrushTileSide, 0, 0};
  for (std::size_t sample = 0; sample < kBrushTileSize; ++sample) {
    const Three<Mark> mark{marks[kBase][sample], marks[kOurs][sample], marks[kTheirs][sample]};
    joined[sample] = changed_one(mark);
    if (mark[kTheirs] != mark[kBase] && mark[kTheirs] != joined[sample]) {
      const auto column = static_cast<std::int64_t>(sample % kBrushTileSide);
      const auto row = static_cast<std::int64_t>(sample / kBrushTileSide);
      around = {format.spacing, std::min(around.west, column), std::min(around.south, row),
                std::max(around.east, column + 1), std::max(around.north, row + 1)};
      ++clashes;
    }
  }
  MergedFile merged{encode_tile(joined, format.holds, label_of(format))};
  if (clashes > 0) {
    merged.conflicts.push_back({{utf8(file)}, conflict_message(clashes, around, *tile_named_by(file), format.spacing)});
  }
  return merged;
}

}  // namespace croft::merging
