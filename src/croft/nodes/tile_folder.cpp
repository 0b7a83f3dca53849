#include "croft/nodes/tile_folder.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <map>
#include <mutex>

#include "croft/core/hash.hpp"
#include "croft/core/paths.hpp"
#include "croft/nodes/tile_label.hpp"

namespace croft {
namespace {

constexpr Metres kHashedBlock = 32;
// Beyond this many places for a tile, listing the folder is quicker than asking for each.
constexpr double kMostTilesAskedFor = 4096;

}  // namespace

Window tiles_holding(const Window& samples) {
  const auto tile = [](std::int64_t sample) { return floor_divide(sample, kBrushTileSide); };
  return samples.empty() ? Window{}
                         : Window{samples.spacing * kBrushTileSide, tile(samples.west), tile(samples.south),
                                  tile(samples.east - 1) + 1, tile(samples.north - 1) + 1};
}

// Keys ask about the same tiles again and again, and about many that are not there.
struct TileFolder::Hashes {
  std::mutex mutex;
  /// For each tile that has a file: those of its blocks, once it has been read.
  std::optional<std::map<TileIndex, std::vector<std::uint64_t>>> tiles;
};

TileFolder::TileFolder(FileView files, std::filesystem::path folder, bool sculpted)
    : files_(std::move(files)),
      folder_(std::move(folder)),
      sculpted_(sculpted),
      format_(find_format()),
      hashes_(std::make_shared<Hashes>()) {
  // So that the view knows all of a planned world's files, read or not.
  listed();
  if (format_ && (format_->holds == Holds::offsets) != sculpted_) {
    throw Error({utf8(folder_)},
                fmt::format("holds the tiles of a {} node; name another folder", sculpted_ ? "paint" : "sculpt"));
  }
}

std::filesystem::path TileFolder::file_of(TileIndex index) const {
  return folder_ / utf8_path(fmt::format("{}_{}.{}", index.i, index.j, sculpted_ ? "exr" : "png"));
}

std::vector<TileIndex> TileFolder::listed() const {
  std::vector<TileIndex> tiles;
  for (const std::filesystem::path& file : files_.list(folder_, sculpted_ ? ".exr" : ".png")) {
    const std::string name = utf8(file.filename());
    TileIndex index;
    std::from_chars(name.data(), name.data() + name.size(), index.i);
    std::from_chars(name.data() + (name.find('_') + 1), name.data() + name.size(), index.j);
    if (file_of(index).filename() == utf8_path(name)) {
      tiles.push_back(index);
    }
  }
  return tiles;
}

std::optional<TileFormat> TileFolder::find_format() const {
  if (files_.version(folder_ / kTilesFile)) {
    return read_tile_format(files_, folder_ / kTilesFile);
  }
  const std::vector<TileIndex> tiles = listed();
  const Holds usual = sculpted_ ? Holds::offsets : Holds::mask;
  for (const TileIndex index : tiles) {
    const std::filesystem::path file = file_of(index);
    if (const std::string label = decode_tile(files_.read(file), usual, {utf8(file)}).label; !label.empty()) {
      return format_in_label(label, file);
    }
  }
  if (!tiles.empty()) {
    throw Error({utf8(folder_)},
                fmt::format(R"(nothing says how far apart its tiles' pixels are; add the file {} with the lines )"
                            R"(format = {}, holds = "{}" and spacing = METRES)",
                            kTilesFile, kTilesVersion, kHoldsNames[static_cast<std::size_t>(usual)]));
  }
  return std::nullopt;
}

int TileFolder::block_side() const {
  return static_cast<int>(
      std::bit_floor(static_cast<unsigned>(std::clamp<double>(kHashedBlock / format_->spacing, 4, kBrushTileSide))));
}

TileFolder::Tile TileFolder::hashed(TileImage image) const {
  const int side = block_side();
  Marks block(static_cast<std::size_t>(side) * side, 0);
  const std::string_view bytes(reinterpret_cast<const char*>(block.data()), block.size() * sizeof(Mark));
  const std::uint64_t blank = hash_text(bytes);
  Tile tile{std::move(image)};
  for (int south = 0; south < kBrushTileSide; south += side) {
    for (int west = 0; west < kBrushTileSide; west += side) {
      for (int row = 0; row < side; ++row) {
        std::copy_n(&tile.marks[(south + row) * kBrushTileSide + west], side, &block[row * side]);
      }
      tile.blocks.push_back(hash_text(bytes) ^ blank);
    }
  }
  return tile;
}

std::shared_ptr<const TileFolder::Tile> TileFolder::tile(TileIndex index) const {
  const std::filesystem::path file = file_of(index);
  if (!format_ || !files_.version(file)) {
    return nullptr;
  }
  const std::string label = label_of(*format_);
  return files_.decoded<Tile>(file, label, [&](const std::string& bytes) {
    TileImage image = decode_tile(bytes, format_->holds, {utf8(file)});
    const TileFormat own = image.label.empty() || image.label == label ? *format_ : format_in_label(image.label, file);
    if (own != *format_) {
      throw Error({utf8(file)}, fmt::format("holds {}, but its folder holds {}; move it to a folder of its like",
                                            in_words(own), in_words(*format_)));
    }
    return hashed(std::move(image));
  });
}

void TileFolder::for_each_tile(const Window& samples, const std::function<void(TileIndex, const Tile&)>& see) const {
  const Window tiles = tiles_holding(samples);
  const auto show = [&](TileIndex index) {
    if (const auto found = tile(index)) {
      see(index, *found);
    }
  };
  if (static_cast<double>(tiles.width()) * static_cast<double>(tiles.height()) > kMostTilesAskedFor) {
    for (const TileIndex index : listed()) {
      if (tiles.west <= index.i && index.i < tiles.east && tiles.south <= index.j && index.j < tiles.north) {
        show(index);
      }
    }
    return;
  }
  for (std::int64_t j = tiles.south; j < tiles.north; ++j) {
    for (std::int64_t i = tiles.west; i < tiles.east; ++i) {
      show({i, j});
    }
  }
}

std::uint64_t TileFolder::content(const Window& samples) const {
  // Only what is painted counts, so even a folder's first dab outdates nothing far from it.
  std::uint64_t sum = 0;
  const Window wanted = tiles_holding(samples);
  std::unique_lock lock(hashes_->mutex);
  if (!hashes_->tiles) {
    const std::vector<TileIndex> all = format_ ? listed() : std::vector<TileIndex>();
    std::ranges::for_each(all, [&tiles = hashes_->tiles.emplace()](TileIndex index) { tiles[index]; });
  }
  for (auto entry = hashes_->tiles->lower_bound({wanted.west, wanted.south});
       entry != hashes_->tiles->end() && entry->first.i < wanted.east; ++entry) {
    auto& [index, blocks] = *entry;
    if (index.j < wanted.south || index.j >= wanted.north) {
      continue;
    }
    if (blocks.empty()) {
      lock.unlock();
      const std::shared_ptr<const Tile> found = tile(index);
      lock.lock();
      blocks = found ? found->blocks : std::vector<std::uint64_t>(kBrushTileSize);
    }
    const Window all = index.samples(samples.spacing);
    const Window part = overlap(all, samples);
    const int side = block_side();
    const std::uint64_t seed = combine_number(static_cast<std::uint64_t>(format_->holds), format_->spacing);
    for (std::int64_t j = (part.south - all.south) / side; j * side < part.north - all.south; ++j) {
      for (std::int64_t i = (part.west - all.west) / side; i * side < part.east - all.west; ++i) {
        const std::uint64_t block = blocks[j * (kBrushTileSide / side) + i];
        sum += block == 0 ? 0 : hash_square(combine(seed, block), all.west + i * side, all.south + j * side);
      }
    }
  }
  return sum;
}

void TileFolder::put(TileIndex index, const Marks& marks, Blank blank) {
  const std::filesystem::path file = file_of(index);
  hashes_ = std::make_shared<Hashes>();
  if (blank == Blank::deleted && std::ranges::all_of(marks, [](Mark mark) { return mark == 0; })) {
    files_ = files_.with(file, std::nullopt);
    deleted_ = true;
    return;
  }
  const std::string label = label_of(*format_);
  if (!files_.version(folder_ / kTilesFile)) {
    files_ = files_.with(folder_ / kTilesFile, label);
  }
  files_ = files_.with(file, encode_tile(marks, format_->holds, label));
  // The next dab and the next build then have nothing to decode.
  files_.decoded<Tile>(file, label, [&](const std::string& /*bytes*/) { return hashed({marks, label}); });
}

FileView TileFolder::changed_files() const {
  return deleted_ && listed().empty() ? files_.with(folder_ / kTilesFile, std::nullopt) : files_;
}

}  // namespace croft
