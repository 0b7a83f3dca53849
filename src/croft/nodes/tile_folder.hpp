#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "croft/core/file_view.hpp"
#include "croft/core/lattice.hpp"
#include "croft/formats/tile_image.hpp"

namespace croft {

/// What the tiles of one folder have in common.
struct TileFormat {
  Holds holds = Holds::mask;
  /// The world's when the first was made. It stays if the world's changes.
  Metres spacing = 1;

  bool operator==(const TileFormat&) const = default;
};

/// The column and the row of a tile, which name its file.
struct TileIndex {
  std::int64_t i = 0, j = 0;

  constexpr Window samples(Metres spacing) const {
    return {spacing, i * kBrushTileSide, j * kBrushTileSide, (i + 1) * kBrushTileSide, (j + 1) * kBrushTileSide};
  }
  auto operator<=>(const TileIndex&) const = default;
};

/// The tiles that hold some samples, as the squares of a lattice.
Window tiles_holding(const Window& samples);

/// A folder of painted or sculpted tiles, which need not exist. Tiles are read when they are first asked for. Many
/// threads may read it at once. Failures throw an Error located at the file.
class TileFolder {
 public:
  struct Tile : TileImage {
    /// For each block of about 32 m, a hash, which is 0 if it is blank.
    std::vector<std::uint64_t> blocks;

    std::size_t bytes() const { return marks.size() * sizeof(Mark) + blocks.size() * sizeof(std::uint64_t); }
  };

  TileFolder(FileView files, std::filesystem::path folder, bool sculpted);

  const std::filesystem::path& path() const { return folder_; }
  bool is_sculpted() const { return sculpted_; }
  /// Nothing while it is unpainted.
  const std::optional<TileFormat>& format() const { return format_; }
  std::filesystem::path file_of(TileIndex index) const;

  /// Null if it is blank.
  std::shared_ptr<const Tile> tile(TileIndex index) const;
  /// Shows each tile that has a file and holds some of those samples.
  void for_each_tile(const Window& samples, const std::function<void(TileIndex, const Tile&)>& see) const;
  /// A hash of the blocks that hold those samples, or 0 if all are blank.
  std::uint64_t content(const Window& samples) const;

  /// Makes an unpainted folder ready for `put`.
  void start(const TileFormat& format) { format_ = format; }
  /// What becomes of the file of a tile that holds nothing.
  enum class Blank { deleted, kept };
  /// Replaces a tile. Nothing is written.
  void put(TileIndex index, const Marks& marks, Blank blank = Blank::deleted);
  /// With what has been put. A folder that has lost its last tile is unpainted again.
  FileView changed_files() const;

 private:
  struct Hashes;

  std::vector<TileIndex> listed() const;
  std::optional<TileFormat> find_format() const;
  Tile hashed(TileImage image) const;
  int block_side() const;

  FileView files_;
  std::filesystem::path folder_;
  bool sculpted_;
  std::optional<TileFormat> format_;
  bool deleted_ = false;
  /// Shared by copies, until one is changed.
  std::shared_ptr<Hashes> hashes_;
};

}  // namespace croft
