#include <fmt/core.h>

#include "croft/algorithms/raster/pixel_outlines.hpp"
#include "croft/core/file_view.hpp"
#include "croft/core/paths.hpp"
#include "croft/formats/mask_file.hpp"
#include "croft/nodes/imported_shapes.hpp"

namespace croft::nodes::plan_image {
namespace {

constexpr std::array<std::string_view, 2> kShades{"dark", "light"};

constexpr Param<FilePath> kFile{"file", "A black-and-white picture. Its top is north, and what is clear is floor."};
constexpr Param<Metres> kPixelSize{"pixel_size", "The side of a pixel.", {.min = 1e-4, .max = 1000, .unit = "m"}};
constexpr Param<Vec2> kOrigin{
    "origin", "Where its bottom left corner lies.", {.initial = {0, 0}, .min = -1e8, .max = 1e8, .unit = "m"}};
constexpr Choice<int> kWalls{"walls", "Which pixels are walls.", kShades};
constexpr Param<double> kThreshold{
    "threshold", "The brightness that parts dark from light.", {.initial = 0.5, .min = 0, .max = 1}};
constexpr Param<Metres> kMinThickness{"min_thickness",
                                      "Thinner lines, such as lettering and furniture, are left out.",
                                      {.initial = 0, .min = 0, .max = 1000, .unit = "m"}};
constexpr Param<Metres> kTolerance{
    "tolerance",
    "How far an outline may leave the pixels' edges, so that a slanting wall is straight.",
    {.min = 0, .max = 1000, .unit = "m", .otherwise = "up to 1.5 pixels, and 0 if walls are under 3 pixels thick"}};
constexpr Output<Curves> kCurves{"curves", "The outlines of the walls, with holes, for `extrude_outline`."};

constexpr std::size_t kMostCorners = 2'000'000;

PixelMask walls_in(const Setup& setup) {
  const std::string path = setup[kFile].path;
  const bool are_light = setup[kWalls] == 1;
  const auto image = setup.reading(kFile, [&] {
    return setup.files().decoded<HeightImage>(
        utf8_path(path), are_light ? "light walls" : "dark walls", [&](const std::string& bytes) {
          return decode_mask_file(bytes, utf8_path(path), are_light ? PictureContent::mask : PictureContent::ink,
                                  std::nullopt);
        });
  });
  const double least = (are_light ? setup[kThreshold] : 1 - setup[kThreshold]) * image->full_scale;
  PixelMask mask{image->width, image->height};
  for (int row = image->height; row-- > 0;) {
    for (const float sample : std::span(image->samples).subspan(std::size_t{1} * row * image->width, image->width)) {
      mask.pixels.push_back(sample > least ? 1 : 0);
    }
  }
  drop_thin_lines(mask, static_cast<int>(std::max(1.0, std::round(setup[kMinThickness] / setup[kPixelSize]))));
  return mask;
}

// In pixels.
double usual_tolerance(std::span<const Loop> loops, double area) {
  double perimeter = 0;
  for (const Loop& loop : loops) {
    for (std::size_t index = 0; index < loop.size(); ++index) {
      perimeter += length(loop[(index + 1) % loop.size()] - loop[index]);
    }
  }
  const double thickness = 2 * area / std::max(perimeter, 1.0);
  return thickness < 3 ? 0 : std::min(1.5, thickness / 3);
}

std::vector<Polygon> outlines_in(const Setup& setup, const PixelMask& mask) {
  std::vector<Loop> loops = pixel_outlines(mask);
  std::size_t corners = 0;
  std::ranges::for_each(loops, [&](const Loop& loop) { corners += loop.size(); });
  if (corners > kMostCorners) {
    setup.fail(kFile, R"(the picture has too much detail for a plan; raise "min_thickness", or clean it up)");
  }
  const auto area = static_cast<double>(std::ranges::count(mask.pixels, 1));
  if (area == 0 || (!setup.given(kWalls) && area > 0.6 * static_cast<double>(mask.pixels.size()))) {
    setup.warn(kFile, fmt::format(R"({} of the picture is wall; check "walls", "threshold" and "min_thickness")",
                                  area == 0 ? "none" : "most"));
  }
  const double tolerance =
      setup.given(kTolerance) ? setup[kTolerance] / setup[kPixelSize] : usual_tolerance(loops, area);
  for (Loop& loop : tolerance > 0 ? std::span(loops) : std::span<Loop>()) {
    loop = straightened(loop, tolerance);
  }
  std::erase_if(loops, [](const Loop& loop) { return loop.size() < 3; });
  return clip(loops, AreaOperation::unite, {});
}

Evaluate prepare(Setup& setup) {
  ShapesMaker<Curve> maker(Points{.size = 1});
  imported_shapes::ImportedIds ids(setup.salt());
  const Vec2 origin = setup[kOrigin];
  const Metres pixel = setup[kPixelSize];
  for (const Polygon& polygon : outlines_in(setup, walls_in(setup))) {
    std::vector<DrawnPath> paths;
    for (const Loop& loop : polygon) {
      std::ranges::transform(loop, std::back_inserter(paths.emplace_back()), [&](Vec2 corner) {
        return DrawnVertex{{origin.x + corner.x * pixel + 0.0, origin.y + corner.y * pixel + 0.0, 0}};
      });
    }
    if (std::optional<Curve> curve = imported_shapes::curve_through(paths, true)) {
      const Vec3 corner = bounds_of(*curve).min;
      maker.add(std::move(*curve), 0, ids.of("", corner));
    }
  }
  return setup.give({maker.finish()});
}

}  // namespace

extern const NodeType kType{
    .name = "plan_image",
    .family = "Files",
    .summary = "The walls of a plan that is a picture, with sharp corners.",
    .pins = {kFile, kPixelSize, kOrigin, kWalls, kThreshold, kMinThickness, kTolerance, kCurves},
    .example = R"(file = "island.png"
pixel_size = 2
walls = "light"
threshold = 0.1)",
    .prepare = prepare,
};

}  // namespace croft::nodes::plan_image
