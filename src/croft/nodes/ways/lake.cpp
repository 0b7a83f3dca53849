#include "croft/algorithms/curves/stations.hpp"
#include "croft/nodes/along_curves.hpp"
#include "croft/nodes/way_surfaces.hpp"

namespace croft::nodes::lake {
namespace {

using namespace way_surfaces;

constexpr Input<Curves> kCurves{"curves", "Closed curves, with holes for islands.", {.items = Items::each}};
constexpr Param<Metres> kLevel{"level",
                               "The water's height.",
                               {.min = -1e5,
                                .max = 1e5,
                                .unit = "m",
                                .otherwise = "the lowest `terrain` under each curve, or else its lowest point"}};
constexpr Param<Metres> kOffset{"offset", "Added to the level.", {.initial = 0, .min = -1e4, .max = 1e4, .unit = "m"}};

// Where it would spill over.
double lowest_ground(Run& run, Path outline, Metres spacing) {
  for (PathVertex& vertex : outline.vertices) {
    vertex.position.z = 0;
  }
  return std::ranges::min(along_curves::heights_under(subdivided(outline, spacing / 2), run.survey(), kShore));
}

Evaluate prepare(Setup& setup) {
  setup[kPieces].attributes = setup[kCurves].attributes;
  const std::optional<double> level = setup.given(kLevel) ? std::optional(setup[kLevel]) : std::nullopt;
  return [level, waters = StillWaters(setup), offset = setup[kOffset], salt = setup.salt(),
          place = setup.place(kCurves), spacing = setup.given(kShore) ? setup[kShore].spacing : 0](Run& run) {
    const Curves& curves = run[kCurves];
    along_curves::limit_amount(spacing > 0 ? 2 * along_curves::total_length(curves) / spacing : 0, place);
    ShapesMaker<Mesh> maker(curves.rows);
    for (std::size_t curve = 0; curve < curves.size(); ++curve) {
      const Path& outline = curves[curve].paths[0];
      if (!outline.closed) {
        run.warn({place, "an open curve holds no water; set closed = true, or use `river`"});
        continue;
      }
      const auto height_of = [](const PathVertex& vertex) { return vertex.position.z; };
      const double height = level         ? *level
                            : spacing > 0 ? lowest_ground(run, outline, spacing)
                                          : height_of(std::ranges::min(outline.vertices, {}, height_of));
      waters.add(run, loops_of_area(curves[curve]), height + offset, combine(salt, curves.rows.ids[curve]), curve,
                 maker);
    }
    run.set(kPieces, maker.finish());
  };
}

}  // namespace

extern const NodeType kType{
    .name = "lake",
    .family = "Meshes",
    .summary = "Fills closed curves with level water.",
    .reach = "the ground within the curves' bounds",
    .pins = {kCurves, kShore, kLevel, kOffset, kWaterColor, kMeshMaterial, kWaterRoughness, kWaterTag, kTextureSize,
             kPieceSize, kPieces},
    .example = R"(curves = "@yard"
terrain = "@ground"
level = 13)",
    .prepare = prepare,
};

}  // namespace croft::nodes::lake
