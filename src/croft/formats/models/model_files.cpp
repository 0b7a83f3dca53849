#include "croft/formats/models/model_files.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "croft/algorithms/mesh/mesh_models.hpp"
#include "croft/core/paths.hpp"
#include "croft/core/text.hpp"
#include "croft/formats/glb_models.hpp"
#include "croft/formats/gltf_axes.hpp"
#include "croft/formats/gltf_reader.hpp"
#include "croft/formats/models/fbx_reader.hpp"
#include "croft/formats/models/fbx_scene.hpp"
#include "croft/formats/models/obj_file.hpp"
#include "croft/formats/models/obj_reader.hpp"

namespace croft {
namespace {

struct PlacedMesh : NamedMesh {
  Vec3 place;
};

void write_glb_objects(const std::filesystem::path& path, std::span<const PlacedMesh> meshes) {
  GlbFile file(path);
  GlbModels models(file);
  for (const PlacedMesh& placed : meshes) {
    const int mesh = models.add_model(placed.name, model_of(placed.mesh, {}));
    const Vec3 shift = to_gltf(placed.place) + Vec3{};  // Without -0.
    const int node =
        file.add(GlbFile::List::nodes, fmt::format(R"({{"name":{},"mesh":{},"translation":[{},{},{}]}})",
                                                   json_string(placed.name), mesh, shift.x, shift.y, shift.z));
    file.add(GlbFile::List::roots, std::to_string(node));
  }
  file.finish();
  file.publish();
}

void write_fbx_objects(const std::filesystem::path& path, std::span<const PlacedMesh> meshes) {
  FbxScene scene;
  std::ranges::for_each(meshes, [&](const PlacedMesh& placed) { scene.add(placed.name, placed.mesh, placed.place); });
  write_file(path, scene.finish());
}

void write_obj_objects(const std::filesystem::path& path, std::span<const PlacedMesh> meshes) {
  ObjFile file(path);
  for (const PlacedMesh& placed : meshes) {
    file.add(placed.name, transformed(placed.mesh, {.shift = placed.place}));
  }
  file.finish();
  file.publish();
}

}  // namespace

bool is_obj_name(const std::filesystem::path& path) { return in_lower_case(utf8(path.extension())) == ".obj"; }

bool is_fbx_name(const std::filesystem::path& path) { return in_lower_case(utf8(path.extension())) == ".fbx"; }

MeshFile read_mesh_file(const FileView& files, const std::filesystem::path& path) {
  if (is_fbx_name(path)) {
    return read_fbx(files, path);
  }
  return is_obj_name(path) ? read_obj(files, path) : read_gltf_objects(path, files);
}

Model read_model_file(const FileView& files, const std::filesystem::path& path, std::vector<Diagnostic>& warnings) {
  if (is_obj_name(path) || is_fbx_name(path)) {
    const MeshFile file = read_mesh_file(files, path);
    std::ranges::copy(file.warnings, std::back_inserter(warnings));
    Model model = model_of(joined(file.seen), {});
    if (model.parts.empty()) {
      throw Error({utf8(path)}, "has no face with an area; export it with more digits");
    }
    return model;
  }
  return read_gltf(path, files);
}

void write_model_file(const std::filesystem::path& path, std::vector<ModelObject> objects) {
  const std::string ending = in_lower_case(utf8(path.extension()));
  if (ending != ".glb" && ending != ".fbx" && ending != ".obj") {
    throw Error({utf8(path)}, "has an ending that Croft does not write; end it in .fbx, .glb or .obj");
  }
  std::vector<PlacedMesh> meshes;
  for (ModelObject& object : objects) {
    const Vec3 place = object.place;
    for (NamedMesh& named : named_meshes(std::move(object))) {
      ensure(named.mesh.face_count() > 0, "what is written has faces");
      meshes.push_back({std::move(named), place});
    }
  }
  if (path.has_parent_path()) {
    create_folder(path.parent_path());
  }
  if (ending == ".glb") {
    write_glb_objects(path, meshes);
  } else if (ending == ".fbx") {
    write_fbx_objects(path, meshes);
  } else {
    write_obj_objects(path, meshes);
  }
}

}  // namespace croft
