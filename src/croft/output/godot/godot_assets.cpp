#include "croft/output/godot/godot_assets.hpp"

#include <fmt/format.h>

#include "croft/algorithms/mesh/colliders.hpp"
#include "croft/formats/glb_file.hpp"
#include "croft/formats/gltf_axes.hpp"
#include "croft/output/folders/export_names.hpp"
#include "croft/output/godot/godot_meshes.hpp"

namespace croft {

GodotAsset::GodotAsset(const Asset& asset, std::span<const Asset> all)
    : asset_(asset), use_(asset.use_in(Engine::godot)), name_(safe_file_name(asset, all)) {}

// The engine's own mesh brings its own levels.
std::vector<GodotAsset::Level> GodotAsset::levels() const {
  std::vector<Level> all{
      {"", use_.path.empty() ? fmt::format("meshes/{}.tres", name_) : use_.path, {0, asset_.cull_distance}}};
  for (const AssetLod& lod : use_.path.empty() ? std::span(asset_.lods) : std::span<const AssetLod>()) {
    if (const std::string suffix = fmt::format("-lod{}", all.size()); lod.distance < asset_.cull_distance) {
      all.back().distances.high = lod.distance;
      all.push_back({suffix, fmt::format("meshes/{}{}.tres", name_, suffix), {lod.distance, asset_.cull_distance}});
    }
  }
  return all;
}

// A batch changes level as one, so it does so only when its nearest instance is due to.
std::string GodotAsset::visibility(const Level& level, Metres slack) const {
  const auto [begin, end] = level.distances;
  return (begin > 0 ? fmt::format("visibility_range_begin = {:.1f}\n", begin + slack) : "") +
         (end < kInfinity ? fmt::format("visibility_range_end = {:.1f}\n", end + slack) : "") +
         (asset_.shadows ? "" : "cast_shadow = 0\n");
}

std::string GodotAsset::shape_text() const {
  const GodotFile file("");
  const Capsule capsule = capsule_in(asset_.bounds);
  switch (asset_.collider) {
    case Collider::box:
      return file.as_resource("BoxShape3D", fmt::format("size = Vector3({})\n",
                                                        godot_floats(to_float3(scale_to_gltf(asset_.bounds.size())))));
    case Collider::capsule:
      return file.as_resource("CapsuleShape3D", fmt::format("radius = {}\nheight = {}\n", capsule.radius,
                                                            length(capsule.to - capsule.from) + 2 * capsule.radius));
    case Collider::convex:
      return file.as_resource("ConvexPolygonShape3D", godot_hull(collider_mesh(asset_), {}));
    default:
      return file.as_resource("ConcavePolygonShape3D", godot_faces(asset_.model) + "backface_collision = true\n");
  }
}

void GodotAsset::add_shape(const std::string& body, Vec3 scale, GodotFile& scene) const {
  Affine own;
  if (asset_.collider == Collider::box || asset_.collider == Collider::capsule) {
    own.shift = asset_.bounds.center();
  }
  if (const Capsule capsule = capsule_in(asset_.bounds);
      asset_.collider == Collider::capsule && capsule.to.z == capsule.from.z) {
    const Vec3 along = normalized(capsule.to - capsule.from), across = along.x != 0 ? Vec3{0, 1, 0} : Vec3{1, 0, 0};
    own = {across, cross(along, across), along, own.shift};
  }
  scene.node(body + "/shape", "CollisionShape3D",
             fmt::format("transform = {}\nshape = {}\n", godot_transform(Affine::from({}, {}, scale) * own),
                         scene.external("Shape3D", fmt::format("shapes/{}.tres", name_))));
}

std::string GodotAsset::scene_text() const {
  GodotFile scene("scenes/");
  if (!asset_.marker.empty()) {
    return scene.as_scene(name_, "Marker3D", fmt::format("metadata/marker = {}\n", json_string(asset_.marker)));
  }
  for (const Level& level : levels()) {
    scene.node("mesh" + level.suffix, "MeshInstance3D",
               fmt::format("mesh = {}\n{}", scene.external("Mesh", level.mesh), visibility(level, 0)));
  }
  if (asset_.collider != Collider::none) {
    scene.node("body", "StaticBody3D", "");
    add_shape("body", {1, 1, 1}, scene);
  }
  return scene.as_scene(name_, "Node3D", "");
}

std::vector<std::string> GodotAsset::write(ExportFolder::Group& files) const {
  std::vector<std::string> paths;
  if (names_engine_object(Engine::godot, use_.path)) {
    return paths;
  }
  const auto put = [&](const std::string& path, const std::string& text) { files.put(paths.emplace_back(path), text); };
  const std::vector<Level> own = use_.path.empty() && asset_.marker.empty() ? levels() : std::vector<Level>();
  for (std::size_t level = 0; level < own.size(); ++level) {
    GodotFile file(own[level].mesh);
    const std::string surfaces = godot_mesh(level == 0 ? asset_.model : asset_.lods[level - 1].model, "", file, files);
    put(own[level].mesh,
        file.as_resource("ArrayMesh", fmt::format("resource_name = {}\n{}", json_string(asset_.name), surfaces)));
  }
  if (asset_.collider != Collider::none) {
    put(fmt::format("shapes/{}.tres", name_), shape_text());
  }
  if (!use_.batched) {
    put(fmt::format("scenes/{}.tscn", name_), scene_text());
  }
  return paths;
}

// A node has one winding, so mirrored instances go under one that is mirrored itself.
void GodotAsset::add_batch(const InstanceGroup& group, Vec3 origin, bool mirrored, GodotFile& scene) const {
  const Affine mirror{.x = {mirrored ? -1.0 : 1.0, 0, 0}};
  std::vector<float> buffer;
  std::vector<std::int64_t> ids;
  Box places;
  for (std::size_t row = 0; row < group.points.size; ++row) {
    if (const Affine map = group.placement(row, origin); (map.determinant() < 0) == mirrored) {
      std::ranges::copy(godot_rows(mirror * map), std::back_inserter(buffer));
      std::ranges::copy_n(group.instance_data(Engine::godot, row).begin(), use_.instance_data.empty() ? 0 : 4,
                          std::back_inserter(buffer));
      ids.push_back(static_cast<std::int64_t>(group.points.ids[row]));
      places.include(map.shift);
    }
  }
  const std::string numbers = godot_floats(buffer);
  for (const Level& level : ids.empty() ? std::vector<Level>() : levels()) {
    const std::string path =
        fmt::format("{}/{}{}{}", safe_name(group.spawn), name_, mirrored ? "-mirrored" : "", level.suffix);
    const std::string batch = scene.inner(
        "MultiMesh", path,
        fmt::format("transform_format = 1\n{}instance_count = {}\nmesh = {}\nbuffer = PackedFloat32Array({})\n",
                    use_.instance_data.empty() ? "" : "use_custom_data = true\n", ids.size(),
                    scene.external("Mesh", level.mesh), numbers));
    scene.node(
        path, "MultiMeshInstance3D",
        fmt::format("{}{}multimesh = {}\n{}", mirrored ? fmt::format("transform = {}\n", godot_transform(mirror)) : "",
                    visibility(level, length(places.size()) / 2), batch,
                    level.suffix.empty()
                        ? fmt::format("metadata/croft_ids = PackedInt64Array({})\n", fmt::join(ids, ", "))
                        : ""));
  }
}

void GodotAsset::place(const InstanceGroup& group, Vec3 origin, GodotFile& scene) const {
  const Points& points = group.points;
  if (use_.batched) {
    add_batch(group, origin, false, scene);
    add_batch(group, origin, true, scene);
  }
  for (std::size_t row = 0; row < points.size && (!use_.batched || asset_.collider != Collider::none); ++row) {
    const std::string path = fmt::format("{}/{}-{:016x}", safe_name(group.spawn), name_, points.ids[row]);
    std::string lines = fmt::format("metadata/croft_id = \"{:016x}\"\n", points.ids[row]);
    if (use_.batched) {
      // A body cannot be scaled, but its shape can.
      const Affine pose = Affine::from(points.position(row) - origin, points.rotation(row), {1, 1, 1});
      scene.node(path, "StaticBody3D", fmt::format("transform = {}\n{}", godot_transform(pose), lines));
      add_shape(path, points.scale(row), scene);
      continue;
    }
    for (const auto& [property, values] : group.properties(Engine::godot)) {
      lines += fmt::format("{} = {}\n", property, godot_value(values, row));
    }
    const std::string source =
        names_engine_object(Engine::godot, use_.path) ? use_.path : fmt::format("scenes/{}.tscn", name_);
    scene.node(
        path, scene.external("PackedScene", source),
        fmt::format("transform = {}\n{}metadata/attributes = {}\n", godot_transform(group.placement(row, origin)),
                    lines, godot_attributes(points.attributes, row)));
  }
}

}  // namespace croft
