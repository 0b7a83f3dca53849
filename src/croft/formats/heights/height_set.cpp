#include "croft/formats/heights/height_set.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "croft/algorithms/geo/projection.hpp"
#include "croft/core/files.hpp"
#include "croft/core/hash.hpp"
#include "croft/core/maths.hpp"
#include "croft/core/paths.hpp"
#include "croft/core/text.hpp"
#include "croft/formats/heights/plain_grids.hpp"
#include "croft/formats/heights/side_georeference.hpp"
#include "croft/formats/heights/tile_names.hpp"
#include "croft/formats/image_samples.hpp"
#include "croft/formats/map_systems.hpp"

namespace croft {
namespace {

namespace fs = std::filesystem;

constexpr auto kUsualMarkers =
    std::to_array<float>({-999, -9999, -10000, -32767, -32768, -99999, -999999, 9999, 32767, 65535, 99999});
constexpr Metres kWebMapWidth = 2 * kPi * 6378137;
constexpr Range kEarthlyHeights{-11'100, 9'000};
// In samples.
constexpr double kOnTheGrid = 0.01;

HeightImage header_of(const FileView& files, const fs::path& path, const HeightOptions& options) {
  return with_side_georeference(HeightFile(files.open(path), path, options).header(), files, path, options.system);
}

void add_georeferenced(const FileView& files, const fs::path& path, HeightSet& set) {
  const HeightImage header = header_of(files, path, set.options);
  if (!header.grid || !set.image.grid) {
    throw Error({utf8(path)},
                "has no georeference to say where it goes; number the tiles, as in \"tiles/height_{x}_{y}.png\"");
  }
  const MapGrid &grid = *set.image.grid, &own = *header.grid;
  const Vec2 start = grid.sample_at(own.first);
  const Vec2 corner{std::round(start.x), std::round(start.y)};
  const Vec2 size{1.0 * header.width, 1.0 * header.height};
  const Vec2 end = grid.sample_at(own.place(size.x, size.y));
  const bool fits = length(start - corner) + length(end - corner - size) < 2 * kOnTheGrid && length(corner) < 1e9;
  if (own.system != grid.system || header.full_scale != set.image.full_scale || !fits) {
    throw Error(
        {utf8(path)},
        fmt::format("differs from {} in its projection, its grid or its type of sample; join them with gdalwarp",
                    utf8(set.tiles[0].path.filename())));
  }
  const auto column = static_cast<std::int64_t>(corner.x), row = static_cast<std::int64_t>(corner.y);
  set.tiles.push_back({path, {1, column, row, column + header.width, row + header.height}});
}

void add_numbered(const TileName& tile, HeightSet& set) {
  const auto& numbers = tile.numbers;
  if (!numbers.contains("x") || numbers.contains("y") == numbers.contains("-y")) {
    throw Error({utf8(set.name)}, "must hold {x}, and either {y} or {-y}; add what is missing");
  }
  // A size such as 513 or 1009 is made for sharing an edge.
  const int shared = set.options.tile_overlap.value_or(set.image.width % 2 == 1 && set.image.height % 2 == 1 ? 1 : 0);
  if (shared >= std::min(set.image.width, set.image.height)) {
    throw Error({utf8(tile.path)}, R"(is no larger than "tile_overlap"; lower that)");
  }
  const std::int64_t column = numbers.at("x") * (set.image.width - shared);
  const std::int64_t row =
      (numbers.contains("y") ? numbers.at("y") : -1 - numbers.at("-y")) * (set.image.height - shared);
  set.tiles.push_back({tile.path, {1, column, row, column + set.image.width, row + set.image.height}});
}

// Of the columns and rows that `add_numbered` gives.
MapGrid web_map_grid(const TileName& tile, const HeightSet& set) {
  const std::int64_t zoom = tile.numbers.at("z");
  if (zoom < 0 || zoom > 30) {
    throw Error({utf8(tile.path)}, "has no zoom from 0 to 30 where {z} stands; correct the pattern");
  }
  const Metres step = std::ldexp(kWebMapWidth, -static_cast<int>(zoom)) / set.image.width;
  const Metres top = tile.numbers.contains("y") ? kWebMapWidth / 2 : -kWebMapWidth / 2;
  return {epsg_system(3857), {(step - kWebMapWidth) / 2, top - step / 2}, {step, 0}, {0, -step}};
}

void join_tiles(HeightSet& set) {
  Window all = set.tiles[0].window;
  for (const auto& [path, window] : set.tiles) {
    all = {1, std::min(all.west, window.west), std::min(all.south, window.south), std::max(all.east, window.east),
           std::max(all.north, window.north)};
  }
  check_image_sides(all.width(), all.height(), {utf8(set.name)});
  for (auto& [path, window] : set.tiles) {
    window = {1, window.west - all.west, window.south - all.south, window.east - all.west, window.north - all.south};
  }
  set.image.width = static_cast<int>(all.width());
  set.image.height = static_cast<int>(all.height());
  if (std::optional<MapGrid>& grid = set.image.grid) {
    grid->first = grid->place(static_cast<double>(all.west), static_cast<double>(all.south));
    set.image.spacing = ground_steps(*grid, {(set.image.width - 1) / 2.0, (set.image.height - 1) / 2.0});
  }
}

void open_tiles(const FileView& files, HeightSet& set) {
  std::vector<TileName> names = find_tiles(files, set.name);
  if (names.empty()) {
    throw Error({utf8(set.name)}, "matches no file; check the pattern, which is relative to the file that names it");
  }
  const auto zoom = [](const TileName& tile) { return tile.numbers.contains("z") ? tile.numbers.at("z") : 0; };
  const std::int64_t finest = zoom(std::ranges::max(names, {}, zoom));
  std::erase_if(names, [&](const TileName& tile) { return zoom(tile) != finest; });
  const HeightFile first(files.open(names[0].path), names[0].path, set.options);
  set.image = with_side_georeference(first.header(), files, names[0].path, set.options.system);
  set.doubts.encoding = first.likely_encoding();
  for (const TileName& tile : names) {
    tile.numbers.empty() ? add_georeferenced(files, tile.path, set) : add_numbered(tile, set);
  }
  if (names[0].numbers.contains("z")) {
    set.image.grid = web_map_grid(names[0], set);
  } else if (std::optional<MapGrid>& grid = set.image.grid) {
    const Window& window = set.tiles[0].window;
    grid->first = grid->place(static_cast<double>(-window.west), static_cast<double>(-window.south));
  }
  join_tiles(set);
  if (set.window().size() <= kMostHeldSamples) {
    set.image.samples = set.read(files, set.window());
  } else {
    set.keeps_tiles = !first.reads_parts();
  }
}

void open_one(const FileView& files, HeightSet& set) {
  if (is_too_large_to_hold(set.name)) {
    // Unless it is read in parts, this refuses it before the view has read all of it for its hash.
    files.check_allowed(set.name);
    const HeightFile tried(FileBytes::on_disk(set.name), set.name, set.options);
  }
  HeightFile file(files.open(set.name), set.name, set.options);
  set.doubts.encoding = file.likely_encoding();
  set.image = with_side_georeference(file.header(), files, set.name, set.options.system);
  const Window all = set.window();
  set.tiles = {{set.name, all}};
  if (!file.reads_parts() || all.size() <= kMostHeldSamples) {
    set.image.samples = file.take_all().samples;
  } else {
    // So that a file that is cut off, or whose size is made up, is refused now.
    file.read({1, all.east - 1, all.north - 1, all.east, all.north});
  }
}

}  // namespace

HeightDoubts doubts_about(std::span<const float> samples) {
  HeightDoubts doubts;
  const auto range_without = [&](float left_out) {
    float low = std::numeric_limits<float>::infinity(), high = -low;
    for (const float sample : samples) {
      low = sample < low && sample != left_out ? sample : low;
      high = sample > high && sample != left_out ? sample : high;
    }
    return Range{low, high};
  };
  doubts.found = range_without(kNoSample);
  for (const float marker : kUsualMarkers) {
    if (marker == doubts.found.low || marker == doubts.found.high) {
      const auto [low, high] = range_without(marker);
      if (low <= high && std::max(low - marker, marker - high) > std::max(high - low, 500.0) / (marker < 0 ? 2 : 1)) {
        doubts.marker = marker;
      }
    }
  }
  constexpr float kHighestLand = 9000, kDeepestSea = 65536 - 11'100;
  doubts.wraps =
      doubts.found.low < kHighestLand && doubts.found.high > kDeepestSea &&
      std::ranges::none_of(samples, [](float sample) { return kHighestLand < sample && sample < kDeepestSea; }) &&
      range_without(65535).high > kDeepestSea;
  return doubts;
}

std::optional<std::string> doubt_text(const HeightSet& set, const HeightDoubts& doubts, bool are_metres) {
  const std::string name = utf8(set.name);
  if (doubts.encoding) {
    return fmt::format(R"({} looks like heights that are stored as colours, but only its red is read; add )"
                       R"(encoding = "{}")",
                       name, kHeightEncodingNames.at(static_cast<std::size_t>(*doubts.encoding)));
  }
  if (doubts.wraps && !set.options.sample && set.image.full_scale == 65535 && is_raw_grid_name(set.name)) {
    return fmt::format(R"({} has only very low and very high values; if it holds depths, add sample = "int16")", name);
  }
  if (doubts.marker && (are_metres || *doubts.marker != set.image.full_scale)) {
    return fmt::format("{0} holds {1}, far from all its other values; if that marks missing samples, add nodata = {1}",
                       name, *doubts.marker);
  }
  if (are_metres && (doubts.found.low < kEarthlyHeights.low || doubts.found.high > kEarthlyHeights.high)) {
    return fmt::format(R"({} holds values beyond any height on Earth, which are taken for metres; give their range )"
                       R"(with "height")",
                       name);
  }
  return std::nullopt;
}

const BlockHashes& HeightSet::hashes() const {
  std::call_once(lazy_hashes->first, [&] { lazy_hashes->second = {window(), image.samples.data(), image.width}; });
  return lazy_hashes->second;
}

std::vector<float> HeightSet::read(const FileView& files, const Window& part) const {
  std::vector<float> samples(part.size(), kNoSample);
  for (const Tile& tile : tiles) {
    const fs::path& path = tile.path;
    const Window& window = tile.window;
    const Window both = overlap(window, part);
    if (both.empty()) {
      continue;
    }
    const auto check = [&](const HeightImage& own) {
      if (own.width != window.width() || own.height != window.height() || own.full_scale != image.full_scale) {
        throw Error({utf8(path)}, fmt::format("has {} by {} samples, or another type of them, unlike {}; export all "
                                              "tiles alike, or write * for the numbers if they have georeferences",
                                              own.width, own.height, utf8(tiles[0].path.filename())));
      }
    };
    if (keeps_tiles) {
      const auto whole = files.decoded<HeightImage>(
          path, fmt::format("tile {}", options.hash()),
          [&](const std::string& bytes) { return HeightFile(FileBytes::in_memory(bytes), path, options).take_all(); });
      check(*whole);
      paste_samples(whole->samples, window, samples, part);
    } else {
      HeightFile file(files.open(path), path, options);
      check(file.header());
      paste_samples(file.read({1, both.west - window.west, both.south - window.south, both.east - window.west,
                               both.north - window.south}),
                    both, samples, part);
    }
  }
  return samples;
}

std::shared_ptr<const HeightSet> open_heights(const FileView& files, const fs::path& path,
                                              const HeightOptions& options) {
  return files.derived<HeightSet>(
      combine(hash_text("heights " + utf8(path)), options.hash()), [&](const FileView& noting) {
        HeightSet set{path, options};
        std::error_code unknown;
        is_tile_pattern(path) && !fs::exists(path, unknown) ? open_tiles(noting, set) : open_one(noting, set);
        if (set.is_held()) {
          const std::optional<HeightEncoding> encoding = set.doubts.encoding;
          set.doubts = doubts_about(set.image.samples);
          set.doubts.encoding = encoding;
          fill_nodata(set.image, {utf8(path)});
        }
        return set;
      });
}

}  // namespace croft
