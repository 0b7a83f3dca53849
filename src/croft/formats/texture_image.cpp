#include "croft/formats/texture_image.hpp"

#include <stb_image.h>

#include <cstring>
#include <limits>
#include <memory>

namespace croft {

std::optional<Image> decode_texture(std::string_view bytes) {
  // stb_image would guess at other formats, some of which have no signature.
  const bool known = bytes.starts_with("\x89PNG") || bytes.starts_with("\xff\xd8");
  if (!known || bytes.size() > std::numeric_limits<int>::max()) {
    return std::nullopt;
  }
  int width = 0;
  int height = 0;
  const std::unique_ptr<stbi_uc, decltype(&stbi_image_free)> channels(
      stbi_load_from_memory(reinterpret_cast<const stbi_uc*>(bytes.data()), static_cast<int>(bytes.size()), &width,
                            &height, nullptr, sizeof(Pixel)),
      stbi_image_free);
  if (!channels || width <= 0 || height <= 0) {
    return std::nullopt;
  }
  Image image = Image::blank(width, height);
  std::memcpy(static_cast<void*>(image.pixels.data()), channels.get(), image.pixels.size() * sizeof(Pixel));
  return image;
}

}  // namespace croft
