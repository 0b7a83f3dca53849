#pragma once

#include <filesystem>
#include <mutex>
#include <vector>

#include "croft/algorithms/raster/block_hashes.hpp"
#include "croft/core/file_view.hpp"
#include "croft/formats/heights/height_file.hpp"

namespace croft {

/// What suggests that samples are not the heights that they are taken for.
struct HeightDoubts {
  Range found{kInfinity, -kInfinity};
  /// A usual mark for nodata that stands far apart from all other samples.
  std::optional<float> marker;
  /// Whether they are like signed numbers of 16 bits that were read as unsigned.
  bool wraps = false;
  std::optional<HeightEncoding> encoding;
};

HeightDoubts doubts_about(std::span<const float> samples);

/// A file of heights, or a set of tiles, as one image. Windows count its rows from the top.
struct HeightSet {
  struct Tile {
    std::filesystem::path path;
    Window window;
  };

  std::filesystem::path name;
  HeightOptions options;
  /// Where tiles overlap, the first that has a sample gives it.
  std::vector<Tile> tiles;
  /// With its nodata filled; or with no samples, if it is so large that it is read by window.
  HeightImage image;
  HeightDoubts doubts;
  /// Whether its tiles can only be decoded whole, and so are kept for the next window.
  bool keeps_tiles = false;
  std::shared_ptr<std::pair<std::once_flag, BlockHashes>> lazy_hashes =
      std::make_shared<std::pair<std::once_flag, BlockHashes>>();

  /// Of the samples that are held. They are made when first asked for.
  const BlockHashes& hashes() const;
  bool is_held() const { return !image.samples.empty(); }
  Window window() const { return {1, 0, 0, image.width, image.height}; }
  /// With NaN where there is no data or no tile.
  std::vector<float> read(const FileView& files, const Window& part) const;
  std::size_t bytes() const { return image.bytes() + 200 * tiles.size(); }
};

/// A warning with its remedy, if one is due. The values `are_metres` unless the user has given their range.
std::optional<std::string> doubt_text(const HeightSet& set, const HeightDoubts& doubts, bool are_metres);

/// Up to this many samples are held whole: 4,097 by 4,097, and a little more.
constexpr std::size_t kMostHeldSamples = 17'000'000;

/// `path` is a file or a pattern of tiles. It is remembered by the view. Throws an Error located at a file.
std::shared_ptr<const HeightSet> open_heights(const FileView& files, const std::filesystem::path& path,
                                              const HeightOptions& options);

}  // namespace croft
