#pragma once

#include <functional>
#include <string>
#include <vector>

#include "croft/algorithms/mesh/mesh_builder.hpp"
#include "croft/data/curve.hpp"
#include "croft/graph/node.hpp"

// What the nodes that make meshes have in common.

namespace croft::nodes {

inline constexpr Param<std::string> kMeshMaterial{
    "material",
    "An asset of the world, whose first material is used, with its textures.",
    {.otherwise = "a plain one"}};
inline constexpr Param<Setting> kMeshColor{
    "color",
    "The color, as it looks on a screen. It tints a `material`.",
    {.otherwise = "grey, or the material's own", .form = R"("#rrggbb", or [red, green, blue] from 0 to 1)"}};
inline constexpr Param<double> kMeshRoughness{
    "roughness", "From 0 for a mirror to 1 for chalk.", {.min = 0, .max = 1, .otherwise = "1, or the material's own"}};
inline constexpr Param<std::string> kMeshSurfaceTag{"surface_tag",
                                                    "What its faces are to `footprint` and `lift`, such as `grass`.",
                                                    {.otherwise = "the material's own"}};

inline constexpr Param<bool> kMeshUpright{
    "upright",
    "Keeps up straight up on a slope, as for a wall. Otherwise it is square to the curve, as for a pipe.",
    {.initial = 0}};

/// From `material`, `color`, `roughness` and `surface_tag`.
Material material_from(const Setup& setup, const Param<std::string>& asset = kMeshMaterial,
                       const Param<Setting>& color = kMeshColor);

/// An asset's model, with any `surface_tag` on all its faces.
Mesh tagged_mesh(const Setup& setup, const Asset& asset);

/// The asset that a parameter names, which must have a model.
const Asset& modelled_asset(const Setup& setup, const Param<std::string>& pin);

/// Meshes are held whole, at about 100 bytes a face. Throws an Error that ends in `remedy` if they would be too many.
void check_face_count(double faces, std::string_view remedy);

double faces_in(const Meshes& meshes);

/// How a node makes faces along a path.
struct PathMesher {
  std::vector<Material> materials;
  std::uint64_t salt = 0;
  std::string_view remedy;                      ///< For too many faces.
  std::function<double(const Path&)> faces_of;  ///< An estimate.
  std::function<void(const Path&, MeshBuilder&)> add;
};

/// A mesh for each curve, with its attributes. Warns of curves that give no faces, which are left out.
Meshes meshes_along(Run& run, const Curves& curves, const PathMesher& mesher);

/// One mesh, with no attributes.
Meshes lone_mesh(Mesh mesh, std::uint64_t id);

}  // namespace croft::nodes
