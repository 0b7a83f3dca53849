#include <fmt/core.h>

#include "croft/algorithms/mesh/bending.hpp"
#include "croft/core/spelling.hpp"
#include "croft/data/model.hpp"
#include "croft/nodes/along_curves.hpp"
#include "croft/nodes/mesh_settings.hpp"

namespace croft::nodes::bend {
namespace {

constexpr Input<Curves> kCurves{"curves", "The curves, with the outlines of their holes.", {.items = Items::each}};
constexpr Param<std::string> kAsset{"asset",
                                    "An asset of the world. Its X runs along the curve, and its Y to the left."};
constexpr Param<Metres> kLength{"length",
                                "About how long each copy is. They are stretched so that a whole number fits.",
                                {.min = 0.01, .max = 1e6, .unit = "m", .otherwise = "the asset's own"}};
constexpr Choice<Breaks> kBetween{
    "between", "What whole copies are fitted between. With `control_points`, an edit moves only the copies near it.",
    along_curves::kBreakNames};
constexpr Param<bool> kStretch{"stretch", "Takes the asset's sides to the curve's edges.", {.initial = 0}};
constexpr Output<Meshes> kMeshes{"meshes", "A mesh for each curve, with its attributes and the asset's materials."};

constexpr std::string_view kRemedy = R"(raise "length", or use an asset with fewer faces)";

Evaluate prepare(Setup& setup) {
  const Asset& asset = modelled_asset(setup, kAsset);
  const Vec3 size = asset.bounds.size();
  if (size.x < 1e-3 || (setup[kStretch] && size.y == 0)) {
    setup.fail(kAsset, fmt::format(R"(asset {} is flat along {}; turn it with "rotation" under [assets])",
                                   in_quotes(asset.name), size.x < 1e-3 ? "X" : "Y"));
  }
  const Mesh piece = tagged_mesh(setup, asset);
  const Bender bender(piece, {setup.value_or(kLength, size.x), setup[kBetween], setup[kStretch], setup[kMeshUpright]});
  setup[kMeshes].attributes = setup[kCurves].attributes;
  return [bender, materials = piece.materials, salt = setup.salt()](Run& run) {
    const auto add = [&](const Path& path, MeshBuilder& builder) {
      bender.bend_along(path, builder, [&] { check_face_count(static_cast<double>(builder.face_count()), kRemedy); });
    };
    const auto faces_of = [&](const Path& path) { return bender.least_faces(path); };
    run.set(kMeshes, meshes_along(run, run[kCurves], {materials, salt, kRemedy, faces_of, add}));
  };
}

}  // namespace

extern const NodeType kType{
    .name = "bend",
    .family = "Meshes",
    .summary = "Repeats an asset along curves, bent to follow them, with its ends meeting.",
    .pins = {kCurves, kAsset, kLength, kBetween, kStretch, kMeshUpright, kMeshSurfaceTag, kMeshes},
    .example = R"(curves = "@road"
asset = "pine"
length = 12
upright = true)",
    .prepare = prepare,
};

}  // namespace croft::nodes::bend
