#include "croft/formats/jpeg_reader.hpp"

#include <array>

#include "croft/formats/image_samples.hpp"
#include "croft/formats/texture_image.hpp"

namespace croft {
namespace {

// From 1 to 8. Exif is laid out as a TIFF is, and has the same tag for it.
std::size_t exif_orientation(std::string_view bytes) {
  constexpr std::string_view kStart("Exif\0\0", 6);
  constexpr std::size_t kOrientationTag = 274, kEntryBytes = 12, kHeadBytes = 1 << 18;
  const std::size_t start = bytes.substr(0, kHeadBytes).find(kStart);
  const std::string_view exif = start == std::string_view::npos ? "" : bytes.substr(start + kStart.size());
  const auto number = [&](std::size_t at, std::size_t size) {
    std::size_t value = 0;
    for (std::size_t byte = 0; byte < size && at + size <= exif.size(); ++byte) {
      value = value << 8 | static_cast<unsigned char>(exif[at + (exif[0] == 'M' ? byte : size - 1 - byte)]);
    }
    return value;
  };
  const std::size_t table = number(4, 4);
  for (std::size_t entry = 0; entry < number(table, 2); ++entry) {
    if (const std::size_t at = table + 2 + entry * kEntryBytes; number(at, 2) == kOrientationTag) {
      return number(at + 8, 2) - 1 < 8 ? number(at + 8, 2) : 1;
    }
  }
  return 1;
}

HeightImage upright_channel(const Image& photo, std::size_t orientation, Channel channel) {
  constexpr std::array kParts{&Pixel::red, &Pixel::green, &Pixel::blue};
  const bool is_on_its_side = orientation > 4;
  HeightImage image{.width = is_on_its_side ? photo.height : photo.width,
                    .height = is_on_its_side ? photo.width : photo.height,
                    .full_scale = 255};
  const std::size_t columns = image.width, rows = image.height;
  for (std::size_t at = 0; at < photo.pixels.size(); ++at) {
    const Pixel& pixel = photo.pixels[is_on_its_side ? at % columns * rows + at / columns : at];
    image.samples.push_back(pixel.*kParts.at(static_cast<std::size_t>(channel)));
  }
  const std::size_t flips = (orientation - 1) % 4;
  flip_samples(image.samples, columns, flips == 1 || flips == 2, flips >= 2);
  return image;
}

}  // namespace

Picture open_jpeg(std::string_view bytes, const Location& file) {
  std::optional<Image> decoded = decode_texture(bytes);
  if (!decoded) {
    refuse_damaged_image(file, "JPEG", "it cannot be decoded");
  }
  return {.has_color = true,
          .read = [photo = std::move(*decoded), orientation = exif_orientation(bytes)](Channel channel) {
            return upright_channel(photo, orientation, channel);
          }};
}

}  // namespace croft
