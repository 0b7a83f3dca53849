#include "croft/nodes/mesh_settings.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "croft/algorithms/mesh/mesh_models.hpp"
#include "croft/core/spelling.hpp"
#include "croft/graph/setting_color.hpp"

#include "croft/data/model.hpp"

namespace croft::nodes {

Material material_from(const Setup& setup, const Param<std::string>& asset, const Param<Setting>& color) {
  const double grey = setup.given(color) ? 1 : 0.5;
  Material material = setup.given(asset) ? modelled_asset(setup, asset).model.parts[0].material
                                         : Material{.name = "plain", .color = {grey, grey, grey, 1}};
  if (setup.given(color)) {
    const Vec3 tint = linear_color(setup.setting(color));
    material.color = {material.color[0] * tint.x, material.color[1] * tint.y, material.color[2] * tint.z,
                      material.color[3]};
  }
  material.roughness = setup.value_or(kMeshRoughness, material.roughness);
  material.surface = setup.value_or(kMeshSurfaceTag, material.surface);
  // A second set of coordinates fits only the asset's own shape, as for baked shadows.
  material.color_map.uv_set = 0;
  for (TextureUse* use :
       {&material.metallic_roughness_map, &material.normal_map, &material.occlusion_map, &material.emissive_map}) {
    *use = use->uv_set == 0 ? *use : TextureUse{};
  }
  return material;
}

Mesh tagged_mesh(const Setup& setup, const Asset& asset) {
  Mesh mesh = mesh_of(asset.model);
  for (Material& material : mesh.materials) {
    material.surface = setup.value_or(kMeshSurfaceTag, material.surface);
  }
  return mesh;
}

const Asset& modelled_asset(const Setup& setup, const Param<std::string>& pin) {
  const Asset& asset = setup.asset(setup[pin], setup.place(pin));
  if (asset.model.parts.empty()) {
    setup.fail(pin, fmt::format("asset {} has no model; name one that has", in_quotes(asset.name)));
  }
  return asset;
}

void check_face_count(double faces, std::string_view remedy) {
  constexpr double kMostFaces = 1e7;
  if (faces > kMostFaces) {
    throw Error(fmt::format("this would be about {:.2g} faces, and one node makes at most {:.0f} million; {}", faces,
                            kMostFaces / 1e6, remedy));
  }
}

double faces_in(const Meshes& meshes) {
  double faces = 0;
  for (std::size_t row = 0; row < meshes.size(); ++row) {
    faces += static_cast<double>(meshes[row].face_count());
  }
  return faces;
}

Meshes meshes_along(Run& run, const Curves& curves, const PathMesher& mesher) {
  double faces = 0;
  for (std::size_t index = 0; index < curves.size(); ++index) {
    for (const Path& path : curves[index].paths) {
      faces += mesher.faces_of(path);
    }
  }
  check_face_count(faces, mesher.remedy);
  ShapesMaker<Mesh> maker(curves.rows);
  faces = 0;
  for (std::size_t index = 0; index < curves.size(); ++index) {
    run.survey().check_cancelled();
    MeshBuilder builder(mesher.materials);
    for (const Path& path : curves[index].paths) {
      mesher.add(path, builder);
    }
    faces += static_cast<double>(builder.face_count());
    check_face_count(faces, mesher.remedy);
    if (builder.face_count() > 0) {
      maker.add(builder.finish(), index, combine(mesher.salt, curves.rows.ids[index]));
    } else {
      run.warn({{}, R"(a curve with no width gives no mesh; give the curve a "width")"});
    }
  }
  return maker.finish();
}

Meshes lone_mesh(Mesh mesh, std::uint64_t id) {
  ShapesMaker<Mesh> maker(Points{.size = 1});
  maker.add(std::move(mesh), 0, id);
  return maker.finish();
}

}  // namespace croft::nodes
