#include "croft/nodes/imported_shapes.hpp"

namespace croft::nodes::drawing {
namespace {

using namespace imported_shapes;

constexpr Param<FilePath> kFile{"file", "A GeoJSON, an SVG or an ASCII DXF."};
constexpr Param<Metres> kWidth{
    "width", "Of each curve, from edge to edge.", {.initial = 0, .min = 0, .max = 1e5, .unit = "m"}};
constexpr Output<Curves> kCurves{
    "curves",
    "Its lines, and its areas as closed curves. Properties are attributes; layers, groups and blocks are tags."};

Evaluate prepare(Setup& setup) {
  const std::shared_ptr<const Drawing> file = load_drawing(setup, kFile);
  const std::vector<const DrawnShape*> shapes = chosen_shapes(setup, kFile, *file, false);
  Placer placer(setup, kFile, file->system, file->bounds());
  // From all of them, so that an attribute's type does not depend on `area`.
  ShapesMaker<Curve> maker(Points{.size = shapes.size(), .attributes = attributes_of(setup, shapes)});
  ImportedIds ids(setup.salt());
  const Metres half_width = setup[kWidth] / 2;
  for (std::size_t row = 0; row < shapes.size(); ++row) {
    const DrawnShape& shape = *shapes[row];
    const DrawnPath& outline = shape.paths[0];
    const std::uint64_t id =
        ids.of(shape.labels->key, outline[0].at, outline[std::min<std::size_t>(1, outline.size() - 1)].at);
    std::vector<DrawnPath> paths = shape.paths;
    std::optional<Curve> curve = placer.bring_in(paths, shape.labels->line)
                                     ? curve_through(paths, shape.kind == DrawnShape::Kind::area)
                                     : std::nullopt;
    if (curve) {
      for (Path& path : curve->paths) {
        std::ranges::for_each(path.vertices,
                              [&](PathVertex& vertex) { vertex.left_width = vertex.right_width = half_width; });
      }
      maker.add(std::move(*curve), row, id);
    }
  }
  placer.finish();
  return setup.give({maker.finish()});
}

}  // namespace

extern const NodeType kType{
    .name = "drawing",
    .family = "Files",
    .summary = "Curves and areas from a map, a vector drawing or a CAD plan.",
    .pins = {kFile, kFileTags, kFileUnits, kFileScale, kFileOrigin, kCrs, kFileArea, kFileNumbers, kWidth, kCurves},
    .example = R"(file = "site.svg"
units = "m"
origin = ["$east - 30", "$north - 30"])",
    .prepare = prepare,
};

}  // namespace croft::nodes::drawing
