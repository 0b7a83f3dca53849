#include "croft/formats/mask_file.hpp"

#include <algorithm>
#include <cmath>

#include "croft/core/paths.hpp"
#include "croft/formats/exr_reader.hpp"
#include "croft/formats/file_kind.hpp"
#include "croft/formats/heights/plain_grids.hpp"
#include "croft/formats/jpeg_reader.hpp"
#include "croft/formats/png_reader.hpp"
#include "croft/formats/tiff_reader.hpp"

namespace croft {
namespace {

bool is_brightness(PictureContent content) { return content == PictureContent::mask || content == PictureContent::ink; }

Picture open_picture(std::string_view bytes, const Location& file, PictureContent content) {
  switch (const FileKind kind = kind_of_file(bytes)) {
    case FileKind::png:
      return open_png(bytes, file);
    case FileKind::tiff:
      return open_tiff(FileBytes::in_memory(bytes), file);
    case FileKind::exr:
      return open_exr(bytes, file);
    case FileKind::jpeg:
      if (!is_brightness(content)) {
        throw Error(file, "is a JPEG, whose compression changes ids and colours; save the original as a PNG");
      }
      return open_jpeg(bytes, file);
    default:
      if (std::optional<Picture> grid = open_plain_grid(FileBytes::in_memory(bytes), file, {})) {
        return std::move(*grid);
      }
      throw Error(file, wrong_kind_message(kind, "a PNG, a TIFF, an EXR or a JPEG", "save it as a PNG"));
  }
}

template <class Combine>
void combine_samples(HeightImage& image, const HeightImage& other, const Combine& combine) {
  for (std::size_t at = 0; at < image.samples.size(); ++at) {
    image.samples[at] = static_cast<float>(combine(image.samples[at], other.samples[at], at));
  }
}

HeightImage shown_channel(const Picture& picture, Channel channel) {
  HeightImage image = picture.read(channel);
  if (picture.zero_is_white && channel != Channel::alpha) {
    combine_samples(image, image, [&](double stored, double, std::size_t) { return image.full_scale - stored; });
  }
  return image;
}

// Of red, green and blue.
template <class Combine>
HeightImage from_colors(const Picture& picture, const Combine& combine) {
  HeightImage image = shown_channel(picture, Channel::red);
  if (!picture.has_color) {
    combine_samples(image, image, [&](double grey, double, std::size_t) { return combine(grey, grey, grey, image); });
    return image;
  }
  const HeightImage blue = picture.read(Channel::blue);
  combine_samples(image, picture.read(Channel::green), [&](double red, double green, std::size_t at) {
    return combine(red, green, blue.samples[at], image);
  });
  return image;
}

HeightImage content_of(const Picture& picture, PictureContent content) {
  if (content == PictureContent::ids) {
    return picture.read(picture.has_palette && picture.has_color ? Channel::index : Channel::red);
  }
  HeightImage image = from_colors(picture, [content](double red, double green, double blue, const HeightImage& like) {
    const auto byte = [&](double part) { return std::floor(std::clamp(part / like.full_scale, 0.0, 1.0) * 255 + 0.5); };
    // The weights are those of ITU-R BT.709, arranged so that a grey keeps its value exactly.
    const double light = green + 0.2126 * (red - green) + 0.0722 * (blue - green);
    if (is_brightness(content)) {
      return content == PictureContent::mask ? light : like.full_scale - light;
    }
    return (byte(red) * 256 + byte(green)) * 256 + byte(blue);
  });
  if (picture.alpha_fades) {
    const HeightImage alpha = picture.read(Channel::alpha);
    combine_samples(image, alpha, [&](double value, double cover, std::size_t) {
      const double share = cover / alpha.full_scale;
      return value * (is_brightness(content) ? share : std::floor(share + 0.5));
    });
  }
  return image;
}

}  // namespace

HeightImage decode_mask_file(std::string_view bytes, const std::filesystem::path& path, PictureContent content,
                             std::optional<Channel> channel) {
  const Location file{utf8(path)};
  const Picture picture = open_picture(bytes, file, content);
  if (channel == Channel::alpha && !picture.has_alpha) {
    throw Error(file, "has no alpha channel; save it with transparency, or choose another channel");
  }
  HeightImage image = !channel                          ? content_of(picture, content)
                      : content == PictureContent::mask ? shown_channel(picture, *channel)
                                                        : picture.read(*channel);
  for (float& sample : image.samples) {
    sample = std::isfinite(sample) ? sample : 0;
  }
  return image;
}

}  // namespace croft
