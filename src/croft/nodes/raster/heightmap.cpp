#include <fmt/core.h>

#include "croft/formats/height_file.hpp"
#include "croft/nodes/picture_settings.hpp"

namespace croft::nodes::heightmap {
namespace {

using namespace picture_settings;

constexpr std::array<std::string_view, 2> kInterpolations{"bilinear", "bicubic"};

constexpr Param<FilePath> kFile{
    "file", "A PNG, a TIFF or an EXR; of a colour image, the first channel. The first row is north."};
constexpr Param<Vec2> kHeight{"height",
                              "What 0 means, and what an integer type's maximum or a float 1 means.",
                              {.unit = "m", .otherwise = "the values are metres"}};
constexpr Choice<Interpolation> kInterpolation{
    "interpolation", "How it is resampled. `bicubic` is smoother where the file is coarser than the world.",
    kInterpolations};
constexpr Output<Raster> kHeights{"heights", "The heights. Beyond the file's edge, the edge repeats."};

Evaluate prepare(Setup& setup) {
  const std::string path = setup[kFile].path;
  const auto image =
      load(setup, kFile, "heights", [&](const std::string& bytes) { return decode_height_file(bytes, path); });
  if (image->filled > 0) {
    setup.warn(kFile, fmt::format("{} has {} samples with no data; they are filled from their neighbours", path,
                                  image->filled));
  }
  ImagePlacement placement = place(setup, kFile, *image, Outside::edge);
  placement.interpolation = setup[kInterpolation];
  if (setup.given(kHeight)) {
    const auto [zero, full] = setup[kHeight];
    placement.offset = zero;
    placement.factor = (full - zero) / image->full_scale;
  }
  depend_on_part(setup, kFile, image, placement);
  return [=](Run& run) { run.set(kHeights, resample(*image, placement, run.window())); };
}

}  // namespace

extern const NodeType kType{
    .name = "heightmap",
    .family = "Rasters",
    .summary = "Heights from an image or a GeoTIFF.",
    .pins = {kFile, kOrigin, kSpacing, kHeight, kInterpolation, kHeights},
    .example = R"(file = "island.png"
height = [0, 40]
spacing = 7.5
interpolation = "bicubic")",
    .prepare = prepare,
};

}  // namespace croft::nodes::heightmap
