#include "croft/nodes/along_curves.hpp"

namespace croft::nodes::drape {
namespace {

using namespace along_curves;

constexpr Input<Raster> kSurface{"surface", "The ground."};
constexpr Param<Metres> kOffset{
    "offset", "The height above the ground.", {.initial = 0, .min = -1e5, .max = 1e5, .unit = "m"}};
constexpr Param<Metres> kSpacing{"spacing",
                                 "The curve touches the ground at its vertices, and at least this often between them.",
                                 {.min = 0.001, .max = 1e9, .unit = "m", .otherwise = "the surface's spacing"}};
constexpr Output<Curves> kDraped{"curves", "The curves, with the same control points."};

Evaluate prepare(Setup& setup) {
  return [offset = setup[kOffset], spacing = setup.value_or(kSpacing, setup[kSurface].spacing),
          place = setup.place(kSpacing)](Run& run) {
    // Level first, so that the heights a curve was drawn at change nothing.
    const Curves level = reshaped(run[kCurves], [](std::size_t /*curve*/, Path path) {
      for (PathVertex& vertex : path.vertices) {
        vertex.position.z = 0;
      }
      return tidied(std::move(path));
    });
    limit_amount(total_length(level) / spacing, place);
    run.set(kDraped, reshaped(level, [&](std::size_t /*curve*/, const Path& path) {
              Path fine = subdivided(path, spacing);
              const Buffer<double> heights = heights_under(fine, run.survey(), kSurface);
              for (std::size_t vertex = 0; vertex < heights.size(); ++vertex) {
                fine.vertices[vertex].position.z = heights[vertex] + offset;
              }
              return tidied(std::move(fine));
            }));
  };
}

}  // namespace

extern const NodeType kType{
    .name = "drape",
    .family = "Curves",
    .summary = "Lays curves on the ground.",
    .pins = {kCurves, kSurface, kOffset, kSpacing, kDraped},
    .example = R"(curves = "@road"
surface = "@ground"
offset = 0.1)",
    .prepare = prepare,
};

}  // namespace croft::nodes::drape
