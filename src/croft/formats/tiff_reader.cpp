#include "croft/formats/tiff_reader.hpp"

#include <algorithm>
#include <cmath>
#include <memory>

#include "croft/algorithms/geo/projection.hpp"
#include "croft/formats/geotiff.hpp"
#include "croft/formats/image_samples.hpp"
#include "croft/formats/tiff_file.hpp"
#include "croft/formats/tiff_samples.hpp"

namespace croft {
namespace {

// Zstandard packs a run of one byte this tightly, and LERC a flat tile about as well. Small blocks are not judged.
constexpr std::uint64_t kBestTiffRatio = 1 << 15, kSmallTiffBlock = 1 << 26;

void prepare_tiff_codec(const TiffFile& tiff) {
  const auto compression = tiff.number<std::uint16_t>(TIFFTAG_COMPRESSION);
  if (TIFFIsCODECConfigured(compression) == 0) {
    throw Error(tiff.location(),
                fmt::format("uses TIFF compression {}, which is not supported; save it with Deflate", compression));
  }
  if (tiff.number<std::uint16_t>(TIFFTAG_PHOTOMETRIC) == PHOTOMETRIC_YCBCR) {
    if (compression != COMPRESSION_JPEG) {
      throw Error(tiff.location(), "stores its colours as YCbCr; save it as grey or RGB");
    }
    TIFFSetField(tiff.handle(), TIFFTAG_JPEGCOLORMODE, JPEGCOLORMODE_RGB);
  }
}

/// The strips or tiles of a file, one at a time.
class TiffBlocks {
 public:
  explicit TiffBlocks(const TiffFile& tiff)
      : tiff_(tiff),
        tiled_(TIFFIsTiled(tiff.handle()) != 0),
        width_(tiff.number<std::uint32_t>(tiled_ ? TIFFTAG_TILEWIDTH : TIFFTAG_IMAGEWIDTH)),
        height_(tiff.number<std::uint32_t>(tiled_ ? TIFFTAG_TILELENGTH : TIFFTAG_ROWSPERSTRIP)),
        row_bytes_(tiled_ ? TIFFTileRowSize64(tiff.handle()) : TIFFScanlineSize64(tiff.handle())),
        bytes_(tiled_ ? TIFFTileSize64(tiff.handle()) : TIFFStripSize64(tiff.handle())) {
    if (width_ == 0 || height_ == 0 || row_bytes_ == 0 || bytes_ == 0 ||
        bytes_ > std::max(kSmallTiffBlock, tiff.size() * kBestTiffRatio)) {
      tiff.refuse("its blocks have an impossible size");
    }
    pixels_.reset(_TIFFmalloc(static_cast<tmsize_t>(bytes_)));
    if (!pixels_) {
      throw Error(tiff.location(), "has blocks too large for this machine's memory; save it in tiles");
    }
  }

  std::size_t width() const { return width_; }
  std::size_t height() const { return height_; }
  const unsigned char* row(std::size_t index) const {
    return static_cast<const unsigned char*>(pixels_.get()) + index * row_bytes_;
  }

  /// Decompresses a block, of which `rows` are in the image. False if the file is sparse and leaves it out.
  bool load(std::uint32_t block, std::size_t rows) {
    const std::uint64_t start = TIFFGetStrileOffset(tiff_.handle(), block);
    const std::uint64_t size = TIFFGetStrileByteCount(tiff_.handle(), block);
    if (start == 0 && size == 0) {
      return false;
    }
    if (start > tiff_.size() || size > tiff_.size() - start) {
      tiff_.refuse("it ends before its samples do");
    }
    const auto read = tiled_ ? TIFFReadEncodedTile : TIFFReadEncodedStrip;
    if (read(tiff_.handle(), block, pixels_.get(), static_cast<tmsize_t>(bytes_)) <
        static_cast<tmsize_t>(rows * row_bytes_)) {
      tiff_.refuse("a block is incomplete");
    }
    return true;
  }

 private:
  const TiffFile& tiff_;
  bool tiled_;
  std::size_t width_, height_, row_bytes_, bytes_;
  std::unique_ptr<void, void (*)(void*)> pixels_{nullptr, _TIFFfree};
};

/// `part` counts columns and rows as they are stored.
std::vector<float> read_tiff_samples(const TiffFile& tiff, const TiffSamples& format, const Window& whole,
                                     const Window& part) {
  TiffBlocks blocks(tiff);
  const auto wide = static_cast<std::int64_t>(blocks.width()), high = static_cast<std::int64_t>(blocks.height());
  const std::int64_t across = (whole.east - 1) / wide + 1, down = (whole.north - 1) / high + 1;
  std::vector<float> samples;
  for (std::int64_t top = part.south / high * high; top < part.north; top += high) {
    for (std::int64_t left = part.west / wide * wide; left < part.east; left += wide) {
      const auto block = static_cast<std::uint32_t>((format.plane() * down + top / high) * across + left / wide);
      const bool stored = blocks.load(block, std::min(high, whole.north - top));
      const Window here = overlap(part, {1, left, top, left + wide, top + high});
      // Only now, so that a damaged size claims no memory.
      samples.reserve(part.size());
      samples.resize((here.north - part.south) * part.width(), format.absent());
      for (std::int64_t row = here.south; stored && row < here.north; ++row) {
        format.convert(
            blocks.row(row - top), here.west - left,
            std::span(samples).subspan((row - part.south) * part.width() + here.west - part.west, here.width()));
      }
    }
  }
  return samples;
}

/// Of a picture with no georeference: negative where its columns run west, or its rows north.
Vec2 picture_directions(const TiffFile& tiff) {
  switch (tiff.number<std::uint16_t>(TIFFTAG_ORIENTATION)) {
    case ORIENTATION_TOPLEFT:
      return {1, 1};
    case ORIENTATION_TOPRIGHT:
      return {-1, 1};
    case ORIENTATION_BOTRIGHT:
      return {-1, -1};
    case ORIENTATION_BOTLEFT:
      return {1, -1};
    default:
      throw Error(tiff.location(), "is stored on its side; save it again from an image editor");
  }
}

// Of the grid as it is read: north first, and west first.
void place_on_map(HeightImage& image, MapGrid grid) {
  if (grid.per_column.x < 0) {
    grid = {grid.system, grid.place(image.width - 1, 0), grid.per_column * -1, grid.per_row};
  }
  if (grid.per_row.y > 0) {
    grid = {grid.system, grid.place(0, image.height - 1), grid.per_column, grid.per_row * -1};
  }
  image.spacing = ground_steps(grid, {(image.width - 1) / 2.0, (image.height - 1) / 2.0});
  image.grid = grid;
}

Window all_of_tiff(const TiffFile& tiff) {
  const Window whole{1, 0, 0, tiff.number<std::uint32_t>(TIFFTAG_IMAGEWIDTH),
                     tiff.number<std::uint32_t>(TIFFTAG_IMAGELENGTH)};
  if (whole.empty()) {
    tiff.refuse("it has no samples");
  }
  check_image_sides(whole.east, whole.north, tiff.location());
  return whole;
}

HeightImage tiff_channel(const TiffFile& tiff, const TiffFile* mask, Channel channel, Window part) {
  const Window whole = all_of_tiff(tiff);
  check_image_size(part.width(), part.height(), tiff.location());
  prepare_tiff_codec(tiff);
  const TiffSamples format(tiff, channel);
  const HeightScale scale = channel == Channel::red ? geotiff_height_scale(tiff) : HeightScale();
  HeightImage image{.width = static_cast<int>(whole.east),
                    .height = static_cast<int>(whole.north),
                    .full_scale = scale == HeightScale() ? format.full_scale() : 1};
  const std::optional<MapGrid> grid = geotiff_grid(tiff);
  if (grid) {
    place_on_map(image, *grid);
  }
  const Vec2 directions = grid ? Vec2{grid->per_column.x, -grid->per_row.y} : picture_directions(tiff);
  if (part.empty()) {
    return image;
  }
  if (directions.x < 0) {
    part = {1, whole.east - part.east, part.south, whole.east - part.west, part.north};
  }
  if (directions.y < 0) {
    part = {1, part.west, whole.north - part.north, part.east, whole.north - part.south};
  }
  image.samples = read_tiff_samples(tiff, format, whole, part);
  if (mask != nullptr) {
    std::ranges::transform(image.samples, read_tiff_samples(*mask, {*mask, Channel::red}, whole, part),
                           image.samples.begin(),
                           [](float sample, float valid) { return valid == 0 ? kNoSample : sample; });
  }
  flip_samples(image.samples, part.width(), directions.x < 0, directions.y < 0);
  for (float& sample : scale == HeightScale() ? std::span<float>() : image.samples) {
    sample = static_cast<float>(scale.offset + scale.factor * sample);
  }
  return image;
}

// GDAL may keep what is missing in a further image, of one bit a sample. Null if there is none.
std::shared_ptr<const TiffFile> validity_mask_of(const TiffFile& tiff, const FileBytes& bytes) {
  constexpr int kMostImagesTried = 64;
  if (TIFFLastDirectory(tiff.handle()) != 0) {
    return nullptr;
  }
  auto other = std::make_shared<const TiffFile>(bytes, tiff.location());
  for (int tried = 0; tried < kMostImagesTried && TIFFReadDirectory(other->handle()) != 0; ++tried) {
    if (other->number<std::uint32_t>(TIFFTAG_SUBFILETYPE) == FILETYPE_MASK &&
        all_of_tiff(*other) == all_of_tiff(tiff)) {
      return other;
    }
  }
  return nullptr;
}

// Each part of such a file would cost as much as the whole.
bool has_huge_blocks(const TiffFile& tiff) {
  return (TIFFIsTiled(tiff.handle()) != 0 ? TIFFTileSize64(tiff.handle()) : TIFFStripSize64(tiff.handle())) >
         kSmallTiffBlock / 2;
}

}  // namespace

Picture open_tiff(const FileBytes& bytes, const Location& file, bool for_colors) {
  const auto tiff = std::make_shared<const TiffFile>(bytes, file);
  const std::shared_ptr<const TiffFile> mask = validity_mask_of(*tiff, bytes);
  const auto model = tiff->number<std::uint16_t>(TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISBLACK);
  if (for_colors && model > PHOTOMETRIC_MASK && model != PHOTOMETRIC_YCBCR) {
    throw Error(file, "stores its colours as CMYK, Lab or the like; save it as grey or RGB");
  }
  std::uint16_t extras = 0;
  const std::uint16_t* meanings = nullptr;
  TIFFGetFieldDefaulted(tiff->handle(), TIFFTAG_EXTRASAMPLES, &extras, &meanings);
  const bool is_rgb = tiff_has_rgb(*tiff);
  // An extra channel with no stated meaning may be a saved selection or infrared, so it is read only when asked for.
  const bool has_alpha = tiff->number<std::uint16_t>(TIFFTAG_SAMPLESPERPIXEL) > (is_rgb ? 3 : 1);
  const auto palette = [&](Channel channel) { return TiffSamples(*tiff, channel).palette(); };
  const std::vector<float> greens = palette(Channel::green);
  Picture picture{
      .has_color = is_rgb || palette(Channel::red) != greens || palette(Channel::blue) != greens,
      .has_alpha = has_alpha,
      .has_palette = !greens.empty(),
      .alpha_fades = has_alpha && extras > 0 && meanings[0] == EXTRASAMPLE_UNASSALPHA,
      .zero_is_white = model == PHOTOMETRIC_MINISWHITE,
      .read = [tiff, mask](Channel channel) { return tiff_channel(*tiff, mask.get(), channel, all_of_tiff(*tiff)); }};
  if (!has_huge_blocks(*tiff)) {
    picture.read_part = [tiff, mask](Channel channel, const Window& part) {
      return tiff_channel(*tiff, mask.get(), channel, part);
    };
  }
  return picture;
}

}  // namespace croft
