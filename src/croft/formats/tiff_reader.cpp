#include "croft/formats/tiff_reader.hpp"

#include <algorithm>
#include <cmath>
#include <memory>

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

std::vector<float> read_tiff_samples(const TiffFile& tiff, const TiffSamples& format, std::size_t width,
                                     std::size_t height) {
  TiffBlocks blocks(tiff);
  std::vector<float> samples;
  const std::size_t in_plane = ((width - 1) / blocks.width() + 1) * ((height - 1) / blocks.height() + 1);
  auto block = static_cast<std::uint32_t>(format.plane() * in_plane);
  for (std::size_t top = 0; top < height; top += blocks.height()) {
    const std::size_t rows = std::min(blocks.height(), height - top);
    for (std::size_t left = 0; left < width; left += blocks.width()) {
      const bool stored = blocks.load(block++, rows);
      // Only now, so that a damaged size claims no memory.
      samples.reserve(width * height);
      samples.resize((top + rows) * width, format.absent());
      for (std::size_t row = 0; stored && row < rows; ++row) {
        format.convert(blocks.row(row), {&samples[(top + row) * width + left], std::min(blocks.width(), width - left)});
      }
    }
  }
  return samples;
}

void reverse_each_row(HeightImage& image) {
  for (auto row = image.samples.begin(); row != image.samples.end(); row += image.width) {
    std::reverse(row, row + image.width);
  }
}

/// The signs of `geotiff_steps`, for a picture with no georeference.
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

HeightImage tiff_channel(const TiffFile& tiff, Channel channel) {
  const auto width = tiff.number<std::uint32_t>(TIFFTAG_IMAGEWIDTH);
  const auto height = tiff.number<std::uint32_t>(TIFFTAG_IMAGELENGTH);
  if (width == 0 || height == 0) {
    tiff.refuse("it has no samples");
  }
  check_image_size(width, height, tiff.location());
  prepare_tiff_codec(tiff);
  const TiffSamples format(tiff, channel);
  HeightImage image{static_cast<int>(width), static_cast<int>(height), read_tiff_samples(tiff, format, width, height),
                    format.full_scale()};

  const std::optional<Vec2> steps = geotiff_steps(tiff);
  if (steps) {
    image.spacing = {std::fabs(steps->x), std::fabs(steps->y)};
  }
  const Vec2 directions = steps ? *steps : picture_directions(tiff);
  if (directions.y < 0) {
    std::ranges::reverse(image.samples);
  }
  if ((directions.x < 0) != (directions.y < 0)) {
    reverse_each_row(image);
  }
  return image;
}

}  // namespace

HeightImage read_tiff_heights(std::string_view bytes, const Location& file) {
  return tiff_channel(TiffFile(bytes, file), Channel::red);
}

Picture open_tiff(std::string_view bytes, const Location& file) {
  const auto tiff = std::make_shared<const TiffFile>(bytes, file);
  const auto model = tiff->number<std::uint16_t>(TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISBLACK);
  if (model > PHOTOMETRIC_MASK && model != PHOTOMETRIC_YCBCR) {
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
  return {.has_color = is_rgb || palette(Channel::red) != greens || palette(Channel::blue) != greens,
          .has_alpha = has_alpha,
          .has_palette = !greens.empty(),
          .alpha_fades = has_alpha && extras > 0 && meanings[0] == EXTRASAMPLE_UNASSALPHA,
          .zero_is_white = model == PHOTOMETRIC_MINISWHITE,
          .read = [tiff](Channel channel) { return tiff_channel(*tiff, channel); }};
}

}  // namespace croft
