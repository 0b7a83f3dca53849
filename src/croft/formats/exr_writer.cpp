#include "croft/formats/exr_writer.hpp"

#include <tinyexr.h>

#include <cstdlib>
#include <memory>

#include "croft/core/error.hpp"

namespace croft {

std::string encode_exr(std::span<const float> pixels, int width, std::string label) {
  // The library only reads them.
  auto* plane = reinterpret_cast<unsigned char*>(const_cast<float*>(pixels.data()));
  const EXRImage image{
      .images = &plane, .width = width, .height = static_cast<int>(pixels.size() / width), .num_channels = 1};
  EXRChannelInfo channel{"Y", TINYEXR_PIXELTYPE_FLOAT, 1, 1};
  EXRAttribute text{"croft", "string", reinterpret_cast<unsigned char*>(label.data()), static_cast<int>(label.size())};
  const EXRHeader header{.num_custom_attributes = label.empty() ? 0 : 1,
                         .custom_attributes = &text,
                         .channels = &channel,
                         .pixel_types = &channel.pixel_type,
                         .num_channels = 1,
                         .compression_type = TINYEXR_COMPRESSIONTYPE_RLE,
                         .requested_pixel_types = &channel.pixel_type};
  unsigned char* memory = nullptr;
  const std::size_t size = SaveEXRImageToMemory(&image, &header, &memory, nullptr);
  const std::unique_ptr<void, decltype(&std::free)> bytes(memory, std::free);
  ensure(size > 0, "an image can be encoded");
  return {static_cast<const char*>(bytes.get()), size};
}

}  // namespace croft
