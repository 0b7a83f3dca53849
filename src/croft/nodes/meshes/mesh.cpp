#include <map>

#include "croft/algorithms/mesh/mesh_models.hpp"
#include "croft/core/maths.hpp"
#include "croft/data/model.hpp"
#include "croft/nodes/mesh_settings.hpp"

namespace croft::nodes::mesh {
namespace {

constexpr Param<std::string> kAsset{
    "asset", "An asset of the world.", {.otherwise = "each point's attribute `asset`, as `spawn` gives it"}};
constexpr Input<Points> kPoints{"points",
                                "Makes one at each of these, turned and scaled with it. They must not go on for ever.",
                                {.otherwise = "there is one mesh", .items = Items::each}};
constexpr Param<Vec3> kAt{"at",
                          "Where its pivot goes: in the world, or in each point's own axes.",
                          {.initial = {0, 0, 0}, .min = -kWorldLimit, .max = kWorldLimit, .unit = "m"}};
constexpr Param<double> kYaw{"yaw",
                             "Turns it about its pivot, counter-clockwise from above.",
                             {.initial = 0, .min = -3600, .max = 3600, .unit = "degrees"}};
constexpr Param<Vec3> kScale{
    "scale", "Scales it about its pivot.", {.initial = 1, .min = -1e6, .max = 1e6, .uniform = true}};
constexpr Output<Meshes> kMeshes{"meshes", "The meshes, with their vertices welded and their points' attributes."};

Values asset_names(const Setup& setup, const Points& points) {
  if (setup.given(kAsset)) {
    return Values::of_text(modelled_asset(setup, kAsset).name);
  }
  const Values* names = points.attributes.find(kAssetAttribute);
  if (names == nullptr || names->type != ValueType::text) {
    setup.fail(kAsset, R"(it needs "asset", or points with a string attribute of that name; add asset = "NAME")");
  }
  return *names;
}

Evaluate prepare(Setup& setup) {
  const Points points = setup.given(kPoints) ? setup.all_points(kPoints) : Points{.size = 1};
  const Values names = asset_names(setup, points);
  const Affine own = Affine::from(setup[kAt], turn_about({0, 0, 1}, setup[kYaw]), setup[kScale]);
  if (own.determinant() == 0) {
    setup.fail(kScale, R"("scale" is 0, which leaves nothing; give another number)");
  }
  std::map<double, Mesh> originals;
  double faces = 0;
  for (std::size_t row = 0; row < points.size; ++row) {
    const auto [original, is_new] = originals.try_emplace(names.parts[0][row]);
    if (is_new) {
      original->second = tagged_mesh(setup, setup.asset(names.text(row), setup.place(kPoints)));
    }
    faces += static_cast<double>(original->second.face_count());
  }
  check_face_count(faces, "give it fewer points, or place instances with `spawn`");

  ShapesMaker<Mesh> maker(points);
  for (std::size_t row = 0; row < points.size; ++row) {
    if (const Mesh& original = originals.at(names.parts[0][row]); original.face_count() > 0) {
      const Affine place = Affine::from(points.position(row), points.rotation(row), points.scale(row));
      maker.add(transformed(original, place * own), row, combine(setup.salt(), points.ids[row]));
    }
  }
  return setup.give({maker.finish()});
}

}  // namespace

extern const NodeType kType{
    .name = "mesh",
    .family = "Meshes",
    .summary = "Makes an asset into a mesh that other nodes can use, at one place or at each of some points.",
    .reach = "whole",
    .pins = {kAsset, kPoints, kAt, kYaw, kScale, kMeshSurfaceTag, kMeshes},
    .example = R"(asset = "oak"
at = [10, 5, 0]
scale = [3, 2, 1])",
    .prepare = prepare,
};

}  // namespace croft::nodes::mesh
