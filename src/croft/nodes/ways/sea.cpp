#include "croft/nodes/way_surfaces.hpp"

namespace croft::nodes::sea {
namespace {

using namespace way_surfaces;

constexpr Param<Metres> kLevel{"level", "The water's height.", {.initial = 0, .min = -1e5, .max = 1e5, .unit = "m"}};
constexpr Param<Region> kArea{
    "area", "What it covers.", {.min = -1e8, .max = 1e8, .unit = "m", .otherwise = "the world's bounds"}};

Evaluate prepare(Setup& setup) {
  return [waters = StillWaters(setup), area = setup.area(kArea), level = setup[kLevel], salt = setup.salt()](Run& run) {
    ShapesMaker<Mesh> maker(Points{.size = 1});
    waters.add(run, std::array{loop_around(area)}, level, salt, 0, maker);
    run.set(kPieces, maker.finish());
  };
}

}  // namespace

extern const NodeType kType{
    .name = "sea",
    .family = "Meshes",
    .summary = "Covers an area with level water.",
    .reach = "its whole `area`, if it has a `terrain`",
    .pins = {kLevel, kArea, kShore, kWaterColor, kMeshMaterial, kWaterRoughness, kWaterTag, kTextureSize, kPieceSize,
             kPieces},
    .example = R"(level = 12
terrain = "@ground")",
    .prepare = prepare,
};

}  // namespace croft::nodes::sea
