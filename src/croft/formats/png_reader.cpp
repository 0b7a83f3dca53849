#include "croft/formats/png_reader.hpp"

#include <spng.h>

#include <array>
#include <memory>
#include <optional>
#include <vector>

#include "croft/formats/deflate.hpp"
#include "croft/formats/image_samples.hpp"

namespace croft {
namespace {

unsigned png_channels(const spng_ihdr& header) {
  switch (header.color_type) {
    case SPNG_COLOR_TYPE_GRAYSCALE_ALPHA:
      return 2;
    case SPNG_COLOR_TYPE_TRUECOLOR:
      return 3;
    case SPNG_COLOR_TYPE_TRUECOLOR_ALPHA:
      return 4;
    default:
      return 1;
  }
}

struct DecodedPng {
  spng_ihdr header{};
  spng_plte palette{};
  std::optional<spng_trns> clear;
  std::vector<unsigned char> pixels;
};

DecodedPng decode_png(std::string_view bytes, const Location& file) {
  const auto check = [&](int status) {
    if (status != 0) {
      refuse_damaged_image(file, "PNG", spng_strerror(status));
    }
  };
  const std::unique_ptr<spng_ctx, decltype(&spng_ctx_free)> png(spng_ctx_new(0), spng_ctx_free);
  check(spng_set_png_buffer(png.get(), bytes.data(), bytes.size()));
  DecodedPng decoded;
  spng_ihdr& header = decoded.header;
  check(spng_get_ihdr(png.get(), &header));
  check_image_size(header.width, header.height, file);
  std::size_t size = 0;
  check(spng_decoded_image_size(png.get(), SPNG_FMT_RAW, &size));
  if (size / kBestDeflateRatio > bytes.size()) {
    refuse_damaged_image(file, "PNG", fmt::format("too short for {} by {} samples", header.width, header.height));
  }
  decoded.pixels.resize(size);
  check(spng_decode_image(png.get(), decoded.pixels.data(), size, SPNG_FMT_RAW, 0));
  // The checksum of the last pixels is only compared on the way to the end.
  check(spng_decode_chunks(png.get()));

  if (header.color_type == SPNG_COLOR_TYPE_INDEXED) {
    check(spng_get_plte(png.get(), &decoded.palette));
  }
  if (spng_trns clear{}; spng_get_trns(png.get(), &clear) == 0) {
    decoded.clear = clear;
  }
  return decoded;
}

// Of a picture with no alpha channel, which may name one colour as transparent.
bool is_clear(const DecodedPng& png, const unsigned char* row, std::size_t column) {
  const auto part = [&](std::size_t index) { return packed_sample(row, index, png.header.bit_depth); };
  if (!png.clear || png.header.color_type == SPNG_COLOR_TYPE_GRAYSCALE) {
    return png.clear && part(column) == png.clear->gray;
  }
  return part(3 * column) == png.clear->red && part(3 * column + 1) == png.clear->green &&
         part(3 * column + 2) == png.clear->blue;
}

std::vector<float> palette_channel(const DecodedPng& png, Channel channel) {
  std::vector<float> values;
  for (std::uint32_t index = 0; index < png.palette.n_entries; ++index) {
    const spng_plte_entry& entry = png.palette.entries[index];
    const std::uint32_t alpha = png.clear && index < png.clear->n_type3_entries ? png.clear->type3_alpha[index] : 255;
    const std::array<std::uint32_t, 5> parts{entry.red, entry.green, entry.blue, alpha, index};
    values.push_back(static_cast<float>(parts.at(static_cast<std::size_t>(channel))));
  }
  return values;
}

HeightImage png_channel(const DecodedPng& png, Channel channel, const Location& file) {
  const spng_ihdr& header = png.header;
  const bool indexed = header.color_type == SPNG_COLOR_TYPE_INDEXED;
  const std::vector<float> palette = palette_channel(png, channel);
  HeightImage image{.width = static_cast<int>(header.width),
                    .height = static_cast<int>(header.height),
                    .full_scale = indexed ? 255.0 : (1 << header.bit_depth) - 1};
  image.samples.reserve(std::size_t{header.width} * header.height);
  const unsigned channels = png_channels(header);
  const unsigned part = channel == Channel::alpha ? channels - 1 : channels < 3 ? 0 : static_cast<unsigned>(channel);
  const bool by_key = channel == Channel::alpha && !indexed && channels % 2 == 1;
  for (std::size_t row = 0; row < png.pixels.size(); row += png.pixels.size() / header.height) {
    for (std::size_t column = 0; column < header.width; ++column) {
      const std::uint64_t value = packed_sample(&png.pixels[row], column * channels + part, header.bit_depth);
      if (indexed && value >= palette.size()) {
        refuse_damaged_image(file, "PNG", "a colour is not in the palette");
      }
      if (by_key) {
        image.samples.push_back(is_clear(png, &png.pixels[row], column) ? 0 : static_cast<float>(image.full_scale));
      } else {
        image.samples.push_back(indexed ? palette[value] : static_cast<float>(value));
      }
    }
  }
  return image;
}

}  // namespace

Picture open_png(std::string_view bytes, const Location& file) {
  const auto png = std::make_shared<const DecodedPng>(decode_png(bytes, file));
  const std::vector<float> greens = palette_channel(*png, Channel::green);
  const bool has_alpha = png_channels(png->header) % 2 == 0 || png->clear;
  return {.has_color = png_channels(png->header) >= 3 || palette_channel(*png, Channel::red) != greens ||
                       palette_channel(*png, Channel::blue) != greens,
          .has_alpha = has_alpha,
          .has_palette = !greens.empty(),
          .alpha_fades = has_alpha,
          .read = [png, file](Channel channel) { return png_channel(*png, channel, file); }};
}

}  // namespace croft
