#include "croft/nodes/way_surfaces.hpp"

namespace croft::nodes::river {
namespace {

using namespace way_surfaces;

constexpr Param<Metres> kOffset{"offset",
                                "The water's height above the curves, which are level with the top of the channel.",
                                {.initial = -0.3, .min = -1e4, .max = 1e4, .unit = "m"}};
constexpr Param<Metres> kMargin{"margin",
                                "How far beyond its edges it goes on, under the banks.",
                                {.initial = 1, .min = 0, .max = 1000, .unit = "m"}};

Evaluate prepare(Setup& setup) {
  return prepare_paving(setup, kShore,
                        {.materials = {water_material(setup)},
                         .margin = setup[kMargin],
                         .lift = setup[kOffset],
                         .ground = PavingStyle::Ground::hides_it});
}

}  // namespace

extern const NodeType kType{
    .name = "river",
    .family = "Meshes",
    .summary = "Makes one surface of the water in carved channels.",
    .reach = "the ground near the curves",
    .pins = {kGraded, kShore, kOffset, kMargin, kWaterColor, kMeshMaterial, kWaterRoughness, kWaterTag, kTextureSize,
             kSpacing, kPieceSize, kPieces},
    .example = R"(curves = "@road"
terrain = "@ground")",
    .prepare = prepare,
};

}  // namespace croft::nodes::river
