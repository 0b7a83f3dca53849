#include <map>

#include "croft/algorithms/mesh/mesh_models.hpp"
#include "croft/core/maths.hpp"
#include "croft/core/paths.hpp"
#include "croft/data/model.hpp"
#include "croft/formats/models/model_files.hpp"
#include "croft/nodes/mesh_settings.hpp"

namespace croft::nodes::mesh {
namespace {

constexpr Param<std::string> kAsset{
    "asset", "An asset of the world.", {.otherwise = "each point's attribute `asset`, as `spawn` gives it"}};
constexpr Param<FilePath> kFile{
    "file",
    "An .obj, .fbx, .gltf or .glb, in place of an asset. Each closed object in it is a mesh of its "
    "own, and an OBJ keeps all its digits.",
    {.otherwise = "an asset is used"}};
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
  if (setup.given(kFile)) {
    if (setup.given(kAsset)) {
      setup.fail(kFile, R"(it has both "asset" and "file"; remove one)");
    }
    return Values::of_text("");
  }
  if (setup.given(kAsset)) {
    return Values::of_text(modelled_asset(setup, kAsset).name);
  }
  const Values* names = points.attributes.find(kAssetAttribute);
  if (names == nullptr || names->type != ValueType::text) {
    setup.fail(kAsset,
               R"(it needs "asset", or points with a string attribute of that name, or "file"; add asset = "NAME")");
  }
  return *names;
}

/// A mesh, and what tells it from the others at its point.
struct Original {
  Mesh mesh;
  std::uint64_t salt = 0;
};

std::vector<Original> objects_of_file(const Setup& setup) {
  MeshFile file = setup.reading(kFile, [&] { return read_mesh_file(setup.files(), utf8_path(setup[kFile].path)); });
  std::ranges::for_each(file.warnings, [&](const Diagnostic& warning) { setup.warn(kFile, warning.text()); });
  std::vector<Original> objects;
  std::map<std::string, std::uint64_t> namesakes;
  for (auto& [name, mesh] : separate_solids(std::move(file.seen))) {
    for (Material& material : mesh.materials) {
      material.surface = setup.value_or(kMeshSurfaceTag, material.surface);
    }
    objects.push_back({std::move(mesh), combine(combine(setup.salt(), hash_text(name)), namesakes[name]++)});
  }
  return objects;
}

std::vector<Original> originals_of(const Setup& setup, std::string_view asset) {
  if (setup.given(kFile)) {
    return objects_of_file(setup);
  }
  return {{tagged_mesh(setup, setup.asset(asset, setup.place(kPoints))), setup.salt()}};
}

Evaluate prepare(Setup& setup) {
  const Points points = setup.given(kPoints) ? setup.all_points(kPoints) : Points{.size = 1};
  const Values names = asset_names(setup, points);
  const Affine own = Affine::from(setup[kAt], turn_about({0, 0, 1}, setup[kYaw]), setup[kScale]);
  if (own.determinant() == 0) {
    setup.fail(kScale, R"("scale" is 0, which leaves nothing; give another number)");
  }
  std::map<double, std::vector<Original>> originals;
  double faces = 0;
  for (std::size_t row = 0; row < points.size; ++row) {
    const auto [original, is_new] = originals.try_emplace(names.parts[0][row]);
    if (is_new) {
      original->second = originals_of(setup, names.text(row));
    }
    for (const Original& object : original->second) {
      faces += static_cast<double>(object.mesh.face_count());
    }
  }
  check_face_count(faces, "give it fewer points, or place instances with `spawn`");

  ShapesMaker<Mesh> maker(points);
  for (std::size_t row = 0; row < points.size; ++row) {
    const Affine place = Affine::from(points.position(row), points.rotation(row), points.scale(row));
    for (const auto& [mesh, salt] : originals.at(names.parts[0][row])) {
      if (mesh.face_count() > 0) {
        maker.add(transformed(mesh, place * own), row, combine(salt, points.ids[row]));
      }
    }
  }
  return setup.give({maker.finish()});
}

}  // namespace

extern const NodeType kType{
    .name = "mesh",
    .family = "Meshes",
    .summary =
        "Makes an asset or a model file into meshes that other nodes can use, at one place or at each of some points.",
    .reach = "whole",
    .pins = {kAsset, kFile, kPoints, kAt, kYaw, kScale, kMeshSurfaceTag, kMeshes},
    .example = R"(asset = "oak"
at = [10, 5, 0]
scale = [3, 2, 1])",
    .prepare = prepare,
};

}  // namespace croft::nodes::mesh
