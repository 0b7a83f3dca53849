#include "croft/formats/exr_writer.hpp"

#include <tinyexr.h>

#include <cstdlib>
#include <memory>
#include <vector>

#include "croft/core/error.hpp"

namespace croft {
namespace {

// Channels are stored in the order of their names.
std::string exr_with(std::vector<EXRChannelInfo> channels, int compression, std::span<const float> pixels, int width,
                     std::string label) {
  // The library only reads them.
  std::vector planes(channels.size(), reinterpret_cast<unsigned char*>(const_cast<float*>(pixels.data())));
  std::vector<int> types(channels.size(), TINYEXR_PIXELTYPE_FLOAT);
  const auto count = static_cast<int>(channels.size());
  const EXRImage image{.images = planes.data(),
                       .width = width,
                       .height = static_cast<int>(pixels.size() / width),
                       .num_channels = count};
  EXRAttribute text{"croft", "string", reinterpret_cast<unsigned char*>(label.data()), static_cast<int>(label.size())};
  const EXRHeader header{.num_custom_attributes = label.empty() ? 0 : 1,
                         .custom_attributes = &text,
                         .channels = channels.data(),
                         .pixel_types = types.data(),
                         .num_channels = count,
                         .compression_type = compression,
                         .requested_pixel_types = types.data()};
  unsigned char* memory = nullptr;
  const std::size_t size = SaveEXRImageToMemory(&image, &header, &memory, nullptr);
  const std::unique_ptr<void, decltype(&std::free)> bytes(memory, std::free);
  ensure(size > 0, "an image can be encoded");
  return {static_cast<const char*>(bytes.get()), size};
}

}  // namespace

std::string encode_exr(std::span<const float> pixels, int width, std::string label) {
  return exr_with({{"Y", TINYEXR_PIXELTYPE_FLOAT, 1, 1}}, TINYEXR_COMPRESSIONTYPE_RLE, pixels, width, std::move(label));
}

std::string encode_rgb_exr(std::span<const float> pixels, int width) {
  return exr_with({{"B", TINYEXR_PIXELTYPE_FLOAT, 1, 1},
                   {"G", TINYEXR_PIXELTYPE_FLOAT, 1, 1},
                   {"R", TINYEXR_PIXELTYPE_FLOAT, 1, 1}},
                  TINYEXR_COMPRESSIONTYPE_ZIP, pixels, width, "");
}

}  // namespace croft
