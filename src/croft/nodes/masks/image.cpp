#include <fmt/core.h>

#include "croft/algorithms/raster/tones.hpp"
#include "croft/core/file_view.hpp"
#include "croft/core/hash.hpp"
#include "croft/core/paths.hpp"
#include "croft/formats/heights/side_georeference.hpp"
#include "croft/formats/mask_file.hpp"
#include "croft/nodes/picture_settings.hpp"

namespace croft::nodes::image {
namespace {

using namespace picture_settings;

constexpr std::array<std::string_view, 3> kContents{"mask", "ids", "colors"};
constexpr std::array<std::string_view, 5> kChannels{"all", "red", "green", "blue", "alpha"};
constexpr std::array<std::string_view, 3> kOutsides{"zero", "edge", "repeat"};
constexpr std::array<std::string_view, 3> kInterpolations{"bilinear", "bicubic", "nearest"};

constexpr Param<FilePath> kFile{"file", "A PNG, a TIFF, an EXR, a JPEG, an ASC or a square RAW. Its top is north."};
constexpr Choice<PictureContent> kContent{
    "content",
    "A `mask` runs from 0 to 1. `ids` are the stored numbers, or places in a palette. `colors` are ids too, which "
    "`select_id` takes as \"#rrggbb\".",
    kContents};
constexpr Choice<int> kChannel{"channel", "With `all`, a mask is the picture's brightness over black.", kChannels};
constexpr Param<Region> kArea{"area",
                              "The rectangle that the picture is stretched to fill.",
                              {.min = -1e8, .max = 1e8, .unit = "m", .otherwise = "`origin` and `spacing` place it"}};
constexpr Choice<Outside> kOutside{"outside", "What lies beyond the picture.", kOutsides};
constexpr Choice<Interpolation> kInterpolation{
    "interpolation", "How a mask is resampled. Ids and colours always take the nearest pixel.", kInterpolations};
constexpr Output<Raster> kResult{"result", "The mask or the id map."};

ImagePlacement filling_area(const Setup& setup, const HeightImage& image) {
  if (setup.given(kOrigin) || setup.given(kSpacing)) {
    setup.fail(kArea, R"("area" places the picture, and so do "origin" and "spacing"; keep one way)");
  }
  const Region area = setup[kArea];
  const Vec2 pixel{area.width() / image.width, area.height() / image.height};
  if (std::min(pixel.x, pixel.y) < kSpacing.options.min) {
    setup.fail(kArea, R"("area" makes the pixels smaller than 0.1 mm; widen it)");
  }
  return {.origin = {area.west + pixel.x / 2, area.south + pixel.y / 2}, .spacing = pixel, .outside = setup[kOutside]};
}

Evaluate prepare(Setup& setup) {
  const PictureContent content = setup[kContent];
  const int channel = setup[kChannel];
  if (channel > 0 && content == PictureContent::colors) {
    setup.fail(kChannel, R"(colours take all channels; leave "channel" out, or write content = "ids")");
  }
  const std::string purpose =
      fmt::format("{} {} of {}", kContents.at(static_cast<std::size_t>(content)), channel, setup[kFile].path);
  const std::string path = setup[kFile].path;
  const auto image = setup.reading(kFile, [&] {
    return setup.files().decoded<HeightImage>(utf8_path(path), purpose, [&](const std::string& bytes) {
      return decode_mask_file(bytes, utf8_path(path), content,
                              channel > 0 ? std::optional(static_cast<Channel>(channel - 1)) : std::nullopt);
    });
  });
  const auto header = [&] {
    const HeightImage own{.width = image->width, .height = image->height, .grid = image->grid};
    return with_side_georeference(own, setup.files(), utf8_path(path), system_of(setup));
  };
  LaidPicture picture = setup.given(kArea) ? LaidPicture{filling_area(setup, *image)}
                                           : lay(setup, kFile, setup.reading(kFile, header), setup[kOutside]);
  setup.depends_on([version = combine(setup.files().version(utf8_path(path)).value_or(0), picture.hash())](
                       const Region&) { return version; });
  ImagePlacement& placement = picture.placement;
  const bool is_mask = content == PictureContent::mask;
  placement.interpolation = is_mask ? setup[kInterpolation] : Interpolation::nearest;
  placement.factor = is_mask ? 1 / image->full_scale : 1;
  const bool overshoots = placement.interpolation == Interpolation::bicubic;
  return [=](Run& run) {
    Raster result = picture.resampled(*image, run.window());
    run.set(kResult, overshoots ? leveled(result, {}) : std::move(result));
  };
}

}  // namespace

extern const NodeType kType{
    .name = "image",
    .family = "Masks",
    .summary = "A mask or an id map from a picture.",
    .pins = {kFile, kContent, kChannel, kArea, kOrigin, kSpacing, kCrs, kOutside, kInterpolation, kResult},
    .example = R"(file = "island.png"
channel = "red"
area = [0, 0, 45, 35]
outside = "repeat")",
    .prepare = prepare,
};

}  // namespace croft::nodes::image
