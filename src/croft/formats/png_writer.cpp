#include "croft/formats/png_writer.hpp"

#include <fmt/core.h>
#include <spng.h>

#include <algorithm>
#include <cstdlib>
#include <memory>

#include "croft/core/error.hpp"

namespace croft {
namespace {

void check_encoding(int status) {
  if (status != 0) {
    throw Error(fmt::format("cannot encode the picture as PNG: {}", spng_strerror(status)));
  }
}

std::string encoded(spng_ihdr header, std::span<const std::byte> channels) {
  const std::unique_ptr<spng_ctx, decltype(&spng_ctx_free)> encoder(spng_ctx_new(SPNG_CTX_ENCODER), spng_ctx_free);
  check_encoding(spng_set_option(encoder.get(), SPNG_ENCODE_TO_BUFFER, 1));
  check_encoding(spng_set_ihdr(encoder.get(), &header));
  check_encoding(
      spng_encode_image(encoder.get(), channels.data(), channels.size(), SPNG_FMT_PNG, SPNG_ENCODE_FINALIZE));

  std::size_t size = 0;
  int status = 0;
  const std::unique_ptr<void, decltype(&std::free)> bytes(spng_get_png_buffer(encoder.get(), &size, &status),
                                                          std::free);
  check_encoding(status);
  return {static_cast<const char*>(bytes.get()), size};
}

template <class Level>
std::string encoded_grey(std::span<const Level> levels, int width) {
  return encoded({.width = static_cast<std::uint32_t>(width),
                  .height = static_cast<std::uint32_t>(levels.size() / width),
                  .bit_depth = 8 * sizeof(Level),
                  .color_type = SPNG_COLOR_TYPE_GRAYSCALE},
                 std::as_bytes(levels));
}

}  // namespace

std::string encode_png(const Image& image) {
  const bool opaque = std::ranges::all_of(image.pixels, [](Pixel pixel) { return pixel.alpha == 255; });
  std::vector<std::uint8_t> channels;
  channels.reserve(image.pixels.size() * (opaque ? 3 : 4));
  for (const Pixel pixel : image.pixels) {
    channels.push_back(pixel.red);
    channels.push_back(pixel.green);
    channels.push_back(pixel.blue);
    if (!opaque) {
      channels.push_back(pixel.alpha);
    }
  }

  const spng_color_type color_type = opaque ? SPNG_COLOR_TYPE_TRUECOLOR : SPNG_COLOR_TYPE_TRUECOLOR_ALPHA;
  return encoded({.width = static_cast<std::uint32_t>(image.width),
                  .height = static_cast<std::uint32_t>(image.height),
                  .bit_depth = 8,
                  .color_type = static_cast<std::uint8_t>(color_type)},
                 std::as_bytes(std::span(channels)));
}

std::string encode_grey_png(std::span<const std::uint16_t> levels, int width) { return encoded_grey(levels, width); }

std::string encode_grey_png(std::span<const std::uint8_t> levels, int width) { return encoded_grey(levels, width); }

}  // namespace croft
