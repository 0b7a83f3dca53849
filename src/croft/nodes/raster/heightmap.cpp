#include <fmt/core.h>

#include <memory>

#include "croft/algorithms/raster/resample.hpp"
#include "croft/core/file_view.hpp"
#include "croft/formats/height_file.hpp"
#include "croft/graph/node.hpp"

namespace croft::nodes::heightmap {
namespace {

constexpr std::array<std::string_view, 2> kInterpolations{"bilinear", "bicubic"};

constexpr Param<FilePath> kFile{
    "file", "A PNG, a TIFF or an EXR; of a colour image, the first channel. The first row is north."};
constexpr Param<Vec2> kOrigin{
    "origin", "Where the south-west sample lies.", {.initial = {0, 0}, .min = -1e8, .max = 1e8, .unit = "m"}};
constexpr Param<Vec2> kSpacing{"spacing",
                               "Distance between the file's samples.",
                               {.min = 1e-4,
                                .max = 1e6,
                                .unit = "m",
                                .otherwise = "from the file's georeference, else the world's",
                                .uniform = true}};
constexpr Param<Vec2> kHeight{"height",
                              "What 0 means, and what an integer type's maximum or a float 1 means.",
                              {.unit = "m", .otherwise = "the values are metres"}};
constexpr Choice<Interpolation> kInterpolation{
    "interpolation", "How it is resampled. `bicubic` is smoother where the file is coarser than the world.",
    kInterpolations};
constexpr Output<Raster> kHeights{"heights", "The heights. Beyond the file's edge, the edge repeats."};

Evaluate prepare(Setup& setup) {
  const std::string path = setup[kFile].path;
  const auto image = setup.reading(kFile, [&] {
    return setup.files().decoded<HeightImage>(
        path, "heights", [&](const std::string& bytes) { return decode_height_file(bytes, path); });
  });
  if (image->filled > 0) {
    setup.warn(kFile, fmt::format("{} has {} samples with no data; they are filled from their neighbours", path,
                                  image->filled));
  }
  const Metres spacing = setup.world_spacing();
  ImagePlacement placement{setup[kOrigin], setup.value_or(kSpacing, image->spacing.value_or(Vec2{spacing, spacing})),
                           setup[kInterpolation]};
  const auto [west, south] = placement.origin;
  const Region covered{west, south, west + image->width * placement.spacing.x,
                       south + image->height * placement.spacing.y};
  if (!setup.meets_bounds(covered)) {
    setup.warn(kOrigin, fmt::format(R"({} covers [{}, {}, {:g}, {:g}], outside the world's bounds, so only its edge )"
                                    R"(is seen; change "origin" or the bounds)",
                                    path, covered.west, covered.south, covered.east, covered.north));
  }
  if (setup.given(kHeight)) {
    const auto [zero, full] = setup[kHeight];
    placement.offset = zero;
    placement.factor = (full - zero) / image->full_scale;
  }
  setup.depends_on([version = setup.files().version(path).value_or(0)](const Region&) { return version; });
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
