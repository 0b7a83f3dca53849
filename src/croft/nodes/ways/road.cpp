#include "croft/nodes/way_surfaces.hpp"

namespace croft::nodes::road {
namespace {

using namespace way_surfaces;

constexpr Input<Raster> kTerrain{"terrain",
                                 "The finished ground. The road rises over it wherever it would be buried.",
                                 {.otherwise = "it keeps to the curves' heights"}};
constexpr Param<Metres> kVerge{
    "verge", "The width of a strip beside each edge.", {.initial = 0, .min = 0, .max = 100, .unit = "m"}};
constexpr Param<Metres> kCornerRadius{
    "corner_radius",
    "Rounds the corners between roads, outside any verge. Gaps under twice this wide are filled.",
    {.initial = 2, .min = 0, .max = 100, .unit = "m"}};
constexpr Param<Metres> kLift{
    "lift", "Raises it clear of the ground.", {.initial = 0.03, .min = -100, .max = 100, .unit = "m"}};
constexpr Param<Metres> kThickness{
    "thickness", "How far its sides reach down, as on a bridge.", {.initial = 0.4, .min = 0, .max = 100, .unit = "m"}};
constexpr Param<std::string> kTag{"surface_tag", "The surface tag of its faces.", {.otherwise = "`road`"}};
constexpr Param<std::string> kVergeMaterial{"verge_material", "As `material`.", {.otherwise = "a plain one"}};
constexpr Param<Setting> kVergeColor{
    "verge_color", "As `color`.", {.otherwise = "green, or the material's own", .form = kColorForm}};
constexpr Param<std::string> kVergeTag{"verge_surface_tag", "As `surface_tag`.", {.otherwise = "`grass`"}};

Evaluate prepare(Setup& setup) {
  PavingStyle style{.materials = {material_of(setup, {kMeshMaterial, kMeshColor, kTag, "road", {0.17, 0.145, 0.11}})},
                    .verge = setup[kVerge],
                    .corner_radius = setup[kCornerRadius],
                    .lift = setup[kLift],
                    .thickness = setup[kThickness],
                    .ground = PavingStyle::Ground::lifts_it};
  if (style.verge > 0) {
    style.materials.push_back(
        material_of(setup, {kVergeMaterial, kVergeColor, kVergeTag, "grass", {0.1, 0.155, 0.035}}));
  }
  for (Material& material : style.materials) {
    // A bridge is seen from below.
    material.double_sided = true;
  }
  return prepare_paving(setup, kTerrain, std::move(style));
}

}  // namespace

extern const NodeType kType{
    .name = "road",
    .family = "Meshes",
    .summary = "Makes one surface of roads, with their junctions and verges.",
    .reach = "the ground near the curves",
    .pins = {kGraded, kTerrain, kVerge, kCornerRadius, kLift, kThickness, kMeshColor, kMeshMaterial, kMeshRoughness,
             kTag, kVergeColor, kVergeMaterial, kVergeTag, kTextureSize, kSpacing, kPieceSize, kPieces},
    .example = R"(curves = ["@road", "@track"]
terrain = "@ground"
verge = 1)",
    .prepare = prepare,
};

}  // namespace croft::nodes::road
