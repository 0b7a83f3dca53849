#include "croft/formats/texture_image.hpp"

#include <stb_image.h>

#include <cstring>
#include <limits>
#include <memory>

#include "croft/formats/deflate.hpp"
#include "croft/formats/file_kind.hpp"

namespace croft {

std::optional<Image> decode_texture(std::string_view bytes) {
  // stb_image would guess at other formats, some of which have no signature.
  const bool known = bytes.starts_with("\x89PNG") || bytes.starts_with("\xff\xd8");
  if (!known || bytes.size() > std::numeric_limits<int>::max()) {
    return std::nullopt;
  }
  int width = 0;
  int height = 0;
  const auto* start = reinterpret_cast<const stbi_uc*>(bytes.data());
  const auto size = static_cast<int>(bytes.size());
  // It would make up all that a JPEG lacks. That takes at least a bit for each 8 by 8 pixels, and a PNG one for each
  // pixel before it is packed.
  const std::uint64_t pixels_of_a_bit = kind_of_file(bytes) == FileKind::png ? kBestDeflateRatio : 64;
  if (stbi_info_from_memory(start, size, &width, &height, nullptr) == 0 ||
      static_cast<std::uint64_t>(width) * static_cast<std::uint64_t>(height) > 8 * pixels_of_a_bit * bytes.size()) {
    return std::nullopt;
  }
  const std::unique_ptr<stbi_uc, decltype(&stbi_image_free)> channels(
      stbi_load_from_memory(start, size, &width, &height, nullptr, sizeof(Pixel)), stbi_image_free);
  if (!channels || width <= 0 || height <= 0) {
    return std::nullopt;
  }
  Image image = Image::blank(width, height);
  std::memcpy(static_cast<void*>(image.pixels.data()), channels.get(), image.pixels.size() * sizeof(Pixel));
  return image;
}

}  // namespace croft
