#include "croft/output/godot/godot_scenery.hpp"

#include <fmt/format.h>

#include "croft/algorithms/booleans/collision.hpp"
#include "croft/algorithms/mesh/mesh_models.hpp"
#include "croft/core/maths.hpp"
#include "croft/core/text.hpp"
#include "croft/data/curve.hpp"
#include "croft/output/folders/export_names.hpp"
#include "croft/output/godot/godot_meshes.hpp"

namespace croft {
namespace {

void add_collision_shape(const std::string& path, std::string_view type, const std::string& properties,
                         GodotFile& scene, std::string_view more = "") {
  const std::string shape = scene.inner(type, path, properties);
  scene.node(path, "CollisionShape3D", fmt::format("{}shape = {}\n", more, shape));
}

void add_hulls(const std::string& owner, std::span<const Mesh> pieces, Vec3 origin, GodotFile& scene) {
  for (std::size_t index = 0; index < pieces.size(); ++index) {
    add_collision_shape(fmt::format("{}/shape{}", owner, index), "ConvexPolygonShape3D",
                        godot_hull(pieces[index], origin), scene);
  }
}

// Its samples are a unit apart and about its middle, and its squares are cut as Croft's are.
void add_height_map(const std::string& path, const TerrainPatch& patch, Vec3 origin, GodotFile& scene) {
  const Window& window = patch.vertices;
  std::vector<float> heights;
  for (std::int64_t j = window.north; j-- > window.south;) {
    std::ranges::transform(patch.heights.row(j).subspan(window.west - patch.heights.window().west, window.width()),
                           std::back_inserter(heights),
                           [&](float height) { return static_cast<float>(height / window.spacing); });
  }
  const Vec3 middle{window.place(window.west + window.east - 1) / 2, window.place(window.south + window.north - 1) / 2,
                    0};
  add_collision_shape(path, "HeightMapShape3D",
                      fmt::format("map_width = {}\nmap_depth = {}\nmap_data = PackedFloat32Array({})\n", window.width(),
                                  window.height(), godot_floats(heights)),
                      scene,
                      fmt::format("transform = {}\n",
                                  godot_transform(Affine::from(middle - origin, {}, Vec3{1, 1, 1} * window.spacing))));
}

std::string shape_path(const std::string& node, const Points& rows, std::size_t row) {
  return fmt::format("{}/{}", safe_name(node), id_text(rows.ids[row]));
}

std::string shape_lines(const Points& rows, std::size_t row, Vec3 place) {
  return fmt::format("transform = {}\nmetadata/croft_id = \"{}\"\nmetadata/attributes = {}\n",
                     godot_transform({.shift = place}), id_text(rows.ids[row]), godot_attributes(rows.attributes, row));
}

void add_path(const std::string& name, const Path& path, Vec3 start, std::string_view lines, GodotFile& scene) {
  std::vector<Vec3> points;
  std::vector<float> tilts, widths;
  for (const PathVertex& vertex : path.vertices) {
    // Each comes after its two handles.
    points.insert(points.end(), {{}, {}, vertex.position - start});
    tilts.push_back(static_cast<float>(vertex.roll / kDegreesPerRadian));
    widths.push_back(static_cast<float>(vertex.left_width + vertex.right_width));
  }
  const std::string curve = scene.inner(
      "Curve3D", name,
      fmt::format("closed = {}\n_data = {{\n\"points\": {},\n\"tilts\": PackedFloat32Array({})\n}}\npoint_count = {}\n",
                  path.closed, godot_vectors(points), godot_floats(tilts), tilts.size()));
  scene.node(
      name, "Path3D",
      fmt::format("{}curve = {}\nmetadata/widths = PackedFloat32Array({})\n", lines, curve, godot_floats(widths)));
}

}  // namespace

std::string godot_ground_path(const Material& material) {
  // In lower case, so that no two are one file on Windows.
  const std::string lower = in_lower_case(material.name);
  return fmt::format("materials/{}.tres",
                     in_lower_case(safe_name(lower == material.name ? lower : material.name + " ")));
}

void add_godot_terrain(const TerrainModel& terrain, Vec3 origin, GodotFile& scene, ExportFolder::Group& files) {
  const auto shared_material = [&](std::size_t part) {
    const Material& material = terrain.model.parts[part].material;
    const std::string path = godot_ground_path(material);
    GodotFile file(path);
    const std::string properties = godot_material(material, true, file, files);
    files.put(path, file.as_resource("StandardMaterial3D", properties));
    return scene.external("Material", path);
  };
  const std::string mesh = scene.inner("ArrayMesh", terrain.name, godot_surfaces(terrain.model, shared_material));
  scene.node(terrain.name, "MeshInstance3D", fmt::format("mesh = {}\nmetadata/terrain = true\n", mesh));
  scene.node(terrain.name + "/body", "StaticBody3D", "");
  std::size_t corners = 0;
  std::ranges::for_each(terrain.model.parts, [&](const ModelPart& part) { corners += part.indices.size(); });
  const Window& window = terrain.patch->vertices;
  // A height map's holes are at its samples, and so would be wider than the terrain's.
  if (const std::string path = terrain.name + "/body/shape";
      std::cmp_equal(corners, 6 * (window.width() - 1) * (window.height() - 1))) {
    add_height_map(path, *terrain.patch, origin, scene);
  } else {
    add_collision_shape(path, "ConcavePolygonShape3D", godot_faces(terrain.model), scene);
  }
}

void add_godot_meshes(const MeshBatch& batch, Vec3 origin, GodotFile& scene, ExportFolder::Group& files) {
  for (std::size_t row = 0; row < batch.meshes.size(); ++row) {
    const Mesh& mesh = batch.meshes[row];
    const Model model = model_of(mesh, origin);
    if (model.parts.empty()) {
      continue;
    }
    const std::string path = shape_path(batch.node, batch.meshes.rows, row);
    const std::string resource = scene.inner("ArrayMesh", path, godot_mesh(model, path, scene, files));
    scene.node(path, "MeshInstance3D", fmt::format("{}mesh = {}\n", shape_lines(batch.meshes.rows, row, {}), resource));
    if (const MeshCollider collider = collider_of(batch.meshes, row); collider != MeshCollider::none) {
      scene.node(path + "/body", "StaticBody3D", "");
      collider == MeshCollider::pieces
          ? add_hulls(path + "/body", collision_pieces(mesh), origin, scene)
          : add_collision_shape(path + "/body/shape", "ConcavePolygonShape3D", godot_faces(model), scene);
    }
  }
}

void add_godot_areas(const MeshBatch& batch, Vec3 origin, GodotFile& scene) {
  for (std::size_t row = 0; row < batch.meshes.size(); ++row) {
    const std::string path = shape_path(batch.node, batch.meshes.rows, row);
    const Vec3 middle = bounds_of(batch.meshes[row]).center();
    scene.node(path, "Area3D", shape_lines(batch.meshes.rows, row, middle - origin));
    add_hulls(path, volume_pieces(batch.meshes[row]), middle, scene);
  }
}

void add_godot_paths(const CurveBatch& batch, Vec3 origin, GodotFile& scene) {
  for (std::size_t row = 0; row < batch.curves.size(); ++row) {
    const std::vector<Path>& paths = batch.curves[row].paths;
    const std::string name = shape_path(batch.node, batch.curves.rows, row);
    const Vec3 start = paths[0].vertices[0].position;
    add_path(name, paths[0], start, shape_lines(batch.curves.rows, row, start - origin), scene);
    for (std::size_t hole = 1; hole < paths.size(); ++hole) {
      add_path(fmt::format("{}/hole{}", name, hole), paths[hole], start, "", scene);
    }
  }
}

}  // namespace croft
