#include "croft/formats/png_reader.hpp"

#include <spng.h>

#include <memory>
#include <vector>

#include "croft/formats/image_samples.hpp"

namespace croft {
namespace {

// Deflate cannot pack tighter than this.
constexpr std::size_t kBestDeflateRatio = 1032;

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

}  // namespace

HeightImage read_png_heights(std::string_view bytes, const Location& file) {
  const auto check = [&](int status) {
    if (status != 0) {
      refuse_damaged_image(file, "PNG", spng_strerror(status));
    }
  };
  const std::unique_ptr<spng_ctx, decltype(&spng_ctx_free)> png(spng_ctx_new(0), spng_ctx_free);
  check(spng_set_png_buffer(png.get(), bytes.data(), bytes.size()));
  spng_ihdr header{};
  check(spng_get_ihdr(png.get(), &header));
  check_image_size(header.width, header.height, file);
  std::size_t size = 0;
  check(spng_decoded_image_size(png.get(), SPNG_FMT_RAW, &size));
  if (size / kBestDeflateRatio > bytes.size()) {
    refuse_damaged_image(file, "PNG", fmt::format("too short for {} by {} samples", header.width, header.height));
  }
  std::vector<unsigned char> pixels(size);
  check(spng_decode_image(png.get(), pixels.data(), size, SPNG_FMT_RAW, 0));
  // The checksum of the last pixels is only compared on the way to the end.
  check(spng_decode_chunks(png.get()));

  const bool indexed = header.color_type == SPNG_COLOR_TYPE_INDEXED;
  spng_plte palette{};
  if (indexed) {
    check(spng_get_plte(png.get(), &palette));
  }
  HeightImage image{.width = static_cast<int>(header.width),
                    .height = static_cast<int>(header.height),
                    .full_scale = indexed ? 255.0 : (1 << header.bit_depth) - 1};
  image.samples.reserve(std::size_t{header.width} * header.height);
  const unsigned channels = png_channels(header);
  for (std::size_t row = 0; row < size; row += size / header.height) {
    for (std::size_t column = 0; column < header.width; ++column) {
      const std::uint64_t value = packed_sample(&pixels[row], column * channels, header.bit_depth);
      if (indexed && value >= palette.n_entries) {
        refuse_damaged_image(file, "PNG", "a colour is not in the palette");
      }
      image.samples.push_back(static_cast<float>(indexed ? palette.entries[value].red : value));
    }
  }
  return image;
}

}  // namespace croft
