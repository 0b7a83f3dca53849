#include "croft/formats/tile_image.hpp"

#include <spng.h>
#include <zlib.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <memory>
#include <vector>

#include "croft/formats/exr_reader.hpp"
#include "croft/formats/exr_writer.hpp"
#include "croft/formats/file_kind.hpp"
#include "croft/formats/image_samples.hpp"

// A tile is encoded at every dab, so both kinds are packed by run lengths alone, which is several times as fast as a
// search for matches.

namespace croft {
namespace {

constexpr std::string_view kTileLabel = "croft";
constexpr float kLargestOffset = 1e9F;

using TilePng = std::unique_ptr<spng_ctx, decltype(&spng_ctx_free)>;
using Allocated = std::unique_ptr<void, decltype(&std::free)>;

// Between a pixel's place and its mark's, either way: an image's first row is north.
constexpr std::size_t turned_over(std::size_t index) { return index ^ (kBrushTileSize - kBrushTileSide); }

void check_tile_size(std::int64_t width, std::int64_t height, const Location& file) {
  if (width != kBrushTileSide || height != kBrushTileSide) {
    throw Error(file, fmt::format("is {0} by {1} pixels, and a tile is {2} by {2}; undo the crop or the scaling", width,
                                  height, kBrushTileSide));
  }
}

std::string encode_coats(const Marks& marks, Holds holds, std::string label) {
  const std::size_t depth = holds == Holds::ids ? 1 : 2;
  Buffer<std::uint8_t> pixels(kBrushTileSize * 2 * depth);
  for (std::size_t pixel = 0; pixel < kBrushTileSize; ++pixel) {
    const Coat coat = Coat::of(marks[turned_over(pixel)]);
    std::uint8_t* to = &pixels[pixel * 2 * depth];
    to[depth - 1] = coat.value & 0xff;
    to[0] = coat.value >> 8;
    to[2 * depth - 1] = coat.cover & 0xff;
    to[depth] = coat.cover >> 8;
  }
  const TilePng png(spng_ctx_new(SPNG_CTX_ENCODER), spng_ctx_free);
  spng_ihdr header{kBrushTileSide, kBrushTileSide, static_cast<std::uint8_t>(8 * depth),
                   SPNG_COLOR_TYPE_GRAYSCALE_ALPHA};
  spng_text text{.type = SPNG_TEXT, .length = label.size(), .text = label.data()};
  std::ranges::copy(kTileLabel, text.keyword);
  const auto check = [](int status) { ensure(status == 0, "a tile can be encoded"); };
  check(spng_set_option(png.get(), SPNG_ENCODE_TO_BUFFER, 1));
  check(spng_set_option(png.get(), SPNG_FILTER_CHOICE, SPNG_FILTER_CHOICE_UP));
  check(spng_set_option(png.get(), SPNG_IMG_COMPRESSION_STRATEGY, Z_RLE));
  check(spng_set_ihdr(png.get(), &header));
  check(spng_set_text(png.get(), &text, 1));
  check(spng_encode_image(png.get(), pixels.data(), pixels.size(), SPNG_FMT_RAW, SPNG_ENCODE_FINALIZE));
  std::size_t size = 0;
  int status = 0;
  const Allocated bytes(spng_get_png_buffer(png.get(), &size, &status), std::free);
  check(status);
  return {static_cast<const char*>(bytes.get()), size};
}

std::string png_label(spng_ctx* png) {
  std::uint32_t count = 0;
  spng_get_text(png, nullptr, &count);
  std::vector<spng_text> texts(count);
  if (count > 0 && spng_get_text(png, texts.data(), &count) == 0) {
    for (const spng_text& text : texts) {
      if (text.keyword == kTileLabel && text.text != nullptr) {
        return text.text;
      }
    }
  }
  return "";
}

TileImage decode_coats(std::string_view bytes, Holds holds, const Location& file) {
  const auto check = [&](int status) {
    if (status != 0) {
      refuse_damaged_image(file, "PNG", spng_strerror(status));
    }
  };
  const TilePng png(spng_ctx_new(0), spng_ctx_free);
  check(spng_set_png_buffer(png.get(), bytes.data(), bytes.size()));
  spng_ihdr header{};
  check(spng_get_ihdr(png.get(), &header));
  check_tile_size(header.width, header.height, file);
  Buffer<std::array<std::uint16_t, 4>> pixels(kBrushTileSize);
  check(spng_decode_image(png.get(), pixels.data(), pixels.size() * 8, SPNG_FMT_RGBA16, SPNG_DECODE_TRNS));
  check(spng_decode_chunks(png.get()));

  spng_trns transparent{};
  TileImage tile{Marks(kBrushTileSize), png_label(png.get()),
                 header.color_type != SPNG_COLOR_TYPE_GRAYSCALE_ALPHA &&
                     header.color_type != SPNG_COLOR_TYPE_TRUECOLOR_ALPHA &&
                     spng_get_trns(png.get(), &transparent) != 0};
  for (std::size_t pixel = 0; pixel < kBrushTileSize; ++pixel) {
    const Coat coat{pixels[pixel][0], pixels[pixel][3]};
    tile.marks[turned_over(pixel)] = holds == Holds::mask           ? coat.mark()
                                     : coat.cover > Coat::kFull / 2 ? Coat::of_id(coat.id()).mark()
                                                                    : 0;
  }
  return tile;
}

std::string encode_offsets(const Marks& marks, std::string label) {
  Buffer<float> pixels(kBrushTileSize);
  for (std::size_t pixel = 0; pixel < kBrushTileSize; ++pixel) {
    pixels[pixel] = std::bit_cast<float>(marks[turned_over(pixel)]);
  }
  return encode_exr(pixels, kBrushTileSide, std::move(label));
}

TileImage decode_offsets(std::string_view bytes, const Location& file) {
  const HeightImage image = read_exr_heights(bytes, file);
  check_tile_size(image.width, image.height, file);
  TileImage tile{Marks(kBrushTileSize), std::string(exr_attribute(bytes, kTileLabel))};
  for (std::size_t pixel = 0; pixel < kBrushTileSize; ++pixel) {
    const float offset = image.samples[pixel];
    if (std::isnan(offset) || std::abs(offset) > kLargestOffset) {
      throw Error(file, fmt::format("has {} at pixel ({}, {}); make that an offset in metres, or 0 for none", offset,
                                    pixel % kBrushTileSide, pixel / kBrushTileSide));
    }
    tile.marks[turned_over(pixel)] = offset_mark(offset);
  }
  return tile;
}

}  // namespace

std::string encode_tile(const Marks& marks, Holds holds, const std::string& label) {
  return holds == Holds::offsets ? encode_offsets(marks, label) : encode_coats(marks, holds, label);
}

TileImage decode_tile(std::string_view bytes, Holds holds, const Location& file) {
  const bool sculpted = holds == Holds::offsets;
  if (const FileKind kind = kind_of_file(bytes); kind != (sculpted ? FileKind::exr : FileKind::png)) {
    throw Error(file, wrong_kind_message(kind, sculpted ? "an OpenEXR image" : "a PNG",
                                         "save it as one, or delete it to undo what it held"));
  }
  return sculpted ? decode_offsets(bytes, file) : decode_coats(bytes, holds, file);
}

}  // namespace croft
