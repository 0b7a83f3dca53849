#include <fmt/format.h>

#include "croft/algorithms/booleans/collision.hpp"
#include "croft/algorithms/mesh/colliders.hpp"
#include "croft/algorithms/mesh/mesh_models.hpp"
#include "croft/algorithms/mesh/model_edits.hpp"
#include "croft/core/text.hpp"
#include "croft/data/curve.hpp"
#include "croft/formats/glb_file.hpp"
#include "croft/output/folders/engine_texts.hpp"
#include "croft/output/folders/export_names.hpp"
#include "croft/output/folders/folder_writers.hpp"
#include "croft/output/unity/unity_scene.hpp"
#include "croft/output/unity/unity_terrain.hpp"

namespace croft {
namespace {

// Where each of the texts under engines/unity goes.
constexpr auto kUnityTexts = std::to_array<std::pair<std::string_view, const char*>>({
    {"unity", "README.md"},
    {"Croft", "Scripts/Croft.asmdef"},
    {"CroftBatch", "Scripts/CroftBatch.cs"},
    {"CroftCellLoader", "Scripts/CroftCellLoader.cs"},
    {"CroftObject", "Scripts/CroftObject.cs"},
    {"CroftVertexColor", "Scripts/CroftVertexColor.shader"},
    {"CroftEditor", "Scripts/Editor/CroftEditor.asmdef"},
    {"CroftFields", "Scripts/Editor/CroftFields.cs"},
    {"CroftFile", "Scripts/Editor/CroftFile.cs"},
    {"CroftImporter", "Scripts/Editor/CroftImporter.cs"},
    {"CroftMeshes", "Scripts/Editor/CroftMeshes.cs"},
    {"CroftTerrains", "Scripts/Editor/CroftTerrains.cs"},
});

std::string object_members(const Points& rows, std::size_t row, const std::string& pose) {
  return fmt::format(R"(,"pose":[{}],"id":"{}","attributes":{})", pose, id_text(rows.ids[row]),
                     unity_pairs(rows.attributes, row));
}

std::string object_path(const std::string& node, const Points& rows, std::size_t row) {
  return fmt::format("{}/{}", safe_name(node), id_text(rows.ids[row]));
}

void add_unity_hulls(const std::string& path, std::span<const Mesh> pieces, Vec3 origin, bool is_trigger,
                     UnityScene& scene) {
  for (std::size_t index = 0; index < pieces.size(); ++index) {
    const std::string name = fmt::format("{}/piece{}", path, index);
    scene.node(name, scene.hull(name, pieces[index], origin) + (is_trigger ? R"(,"trigger":true)" : ""));
  }
}

void add_unity_meshes(const MeshBatch& batch, Vec3 origin, UnityScene& scene) {
  for (std::size_t row = 0; row < batch.meshes.size(); ++row) {
    if (const Model model = model_of(batch.meshes[row], origin); !model.parts.empty()) {
      const std::string path = object_path(batch.node, batch.meshes.rows, row);
      const MeshCollider collider = collider_of(batch.meshes, row);
      scene.node(path, object_members(batch.meshes.rows, row, unity_pose({})) + scene.mesh("mesh", path, model) +
                           (collider == MeshCollider::mesh ? fmt::format(R"(,"collider":"{}")", path) : ""));
      add_unity_hulls(path,
                      collider == MeshCollider::pieces ? collision_pieces(batch.meshes[row]) : std::vector<Mesh>(),
                      origin, false, scene);
    }
  }
}

void add_unity_triggers(const MeshBatch& batch, Vec3 origin, UnityScene& scene) {
  for (std::size_t row = 0; row < batch.meshes.size(); ++row) {
    const std::string path = object_path(batch.node, batch.meshes.rows, row);
    const Vec3 middle = bounds_of(batch.meshes[row]).center();
    scene.node(path, object_members(batch.meshes.rows, row, unity_pose(middle - origin)));
    add_unity_hulls(path, volume_pieces(batch.meshes[row]), middle, true, scene);
  }
}

void add_unity_splines(const CurveBatch& batch, Vec3 origin, UnityScene& scene) {
  for (std::size_t row = 0; row < batch.curves.size(); ++row) {
    const Path& path = batch.curves[row].paths[0];
    const Vec3 start = path.vertices[0].position;
    std::vector<std::string> points(path.vertices.size());
    std::ranges::transform(path.vertices, points.begin(),
                           [&](const PathVertex& vertex) { return unity_numbers(vertex.position - start); });
    scene.node(object_path(batch.node, batch.curves.rows, row),
               fmt::format(R"({},"points":[{}],"closed":{})",
                           object_members(batch.curves.rows, row, unity_pose(start - origin)), fmt::join(points, ","),
                           path.closed));
  }
}

class UnityFolderWriter final : public FolderWriter {
 public:
  UnityFolderWriter(const std::filesystem::path& folder, const FolderExport& job)
      : FolderWriter(folder, job), proxies_(job.catalog) {}

 protected:
  std::string own_file(const Asset& asset) const {
    return fmt::format("models/{}.croft", safe_file_name(asset, job_.catalog.assets));
  }

  void add_group(const InstanceGroup& group, Vec3 origin, UnityScene& scene) const {
    const Asset& asset = *group.asset;
    const EngineUse& use = asset.use_in(Engine::unity);
    const Points& points = group.points;
    const std::string path = fmt::format("{}/{}", safe_name(group.spawn), safe_name(asset.name));
    const std::string source = json_string(use.path.empty() ? own_file(asset) : use.path);
    std::vector<std::string> poses, ids;
    std::vector<float> data;
    for (std::size_t row = 0; row < points.size; ++row) {
      poses.push_back(
          unity_pose(points.position(row) - origin, points.rotation(row) * kUnityHalfTurn, points.scale(row)));
      ids.push_back(id_text(points.ids[row]));
      std::ranges::copy_n(group.instance_data(Engine::unity, row).begin(), use.instance_data.empty() ? 0 : 4,
                          std::back_inserter(data));
    }
    if (use.batched) {
      scene.node(path,
                 fmt::format(R"(,"batch":{},"cullDistance":{},"shadows":{},"ids":["{}"],"data":[{}],"poses":[{}])",
                             source, asset.cull_distance < kInfinity ? asset.cull_distance : 0, asset.shadows,
                             fmt::join(ids, R"(",")"), fmt::join(data, ","), fmt::join(poses, ",")));
      return;
    }
    const Attributes properties = group.properties(Engine::unity);
    for (std::size_t row = 0; row < points.size; ++row) {
      scene.node(fmt::format("{}-{}", path, ids[row]),
                 fmt::format(R"({},"prefab":{},"properties":{})", object_members(points, row, poses[row]), source,
                             unity_pairs(properties, row)));
    }
  }

  std::string write_cell(const Chunk& cell, Files& files) override {
    // The terrain is always there.
    Chunk things = cell;
    things.terrain.clear();
    if (things.empty()) {
      return "";
    }
    const Vec3 origin = cell.origin();
    UnityScene scene(files);
    std::ranges::for_each(instance_groups(cell, job_.catalog.assets),
                          [&](const InstanceGroup& group) { add_group(group, origin, scene); });
    std::ranges::for_each(cell.meshes, [&](const MeshBatch& batch) { add_unity_meshes(batch, origin, scene); });
    std::ranges::for_each(cell.volumes, [&](const MeshBatch& batch) { add_unity_triggers(batch, origin, scene); });
    const std::string resource = "croft/" + cell_stem(cell.cell),
                      pose = fmt::format(R"(,"pose":[{}])", unity_pose(origin - job_.settings.origin));
    files.put(fmt::format("Resources/{}.croft", resource), scene.finish(pose));

    const Model proxy = cell.cell.size >= job_.cell_size ? model_of(proxies_.make(things)) : Model();
    if (UnityScene distant(files); !proxy.parts.empty()) {
      const std::string mesh = distant.mesh("mesh", "proxy", proxy);
      files.put(fmt::format("Resources/{}-proxy.croft", resource), distant.finish(pose + mesh));
    }
    const Region covered = extent_of(cell);
    const Metres distance = view_distance(cell);
    return fmt::format(
        R"({{"resource":"{}","proxy":"{}","west":{},"south":{},"width":{},"depth":{},"coarseness":{},"viewDistance":{}}})",
        resource, proxy.parts.empty() ? "" : resource + "-proxy", covered.west - job_.settings.origin.x,
        covered.south - job_.settings.origin.y, covered.width(), covered.height(),
        std::max(1.0, cell.cell.size / job_.cell_size), distance < kInfinity ? distance : 0);
  }

  void see(const Chunk& chunk) override {
    if (!gather_terrain(chunk)) {
      refuse_large_terrain();
    }
  }

  void write_asset(const Asset& asset, Files& files) const {
    const Affine turn = Affine::from({}, kUnityHalfTurn, {1, 1, 1});
    UnityScene scene(files);
    for (std::size_t level = 0; level <= asset.lods.size() && asset.marker.empty(); ++level) {
      const std::string name = fmt::format("lod{}", level);
      const Metres until =
          std::min(level < asset.lods.size() ? asset.lods[level].distance : kInfinity, asset.cull_distance);
      scene.node(
          name, fmt::format(
                    R"({},"shadows":{},"until":{})",
                    scene.mesh("mesh", name, transformed(level == 0 ? asset.model : asset.lods[level - 1].model, turn)),
                    asset.shadows, until < kInfinity ? until : 1e9));
    }
    if (asset.collider != Collider::none) {
      scene.node("collider", asset.collider == Collider::mesh
                                 ? R"(,"collider":"lod0")"
                                 : scene.hull("collider", transformed(collider_mesh(asset), turn), {}));
    }
    files.put(own_file(asset), scene.finish(""));
  }

  void write_rest(Files& files) override {
    for (const Asset* asset : used_assets(Engine::unity)) {
      if (asset->use_in(Engine::unity).path.empty()) {
        write_asset(*asset, files);
      }
    }
    UnityScene world(files);
    for (const auto& [name, path] : write_sheets(write_unity_terrain)) {
      world.node(name, fmt::format(R"(,"prefab":"{}")", path));
    }
    std::ranges::for_each(curves_,
                          [&](const CurveBatch& batch) { add_unity_splines(batch, job_.settings.origin, world); });
    std::vector<std::string> cells;
    std::ranges::transform(notes_, std::back_inserter(cells), [](const auto& cell) { return cell.second; });
    files.put("world.croft", world.finish(fmt::format(",\"cells\":[\n{}\n]", fmt::join(cells, ",\n"))));
    std::ranges::for_each(kUnityTexts,
                          [&](const auto& text) { files.put(text.second, engine_texts().at(text.first)); });
  }

  ProxyMaker proxies_;
};

}  // namespace

std::unique_ptr<FolderWriter> unity_folder_writer(const std::filesystem::path& folder, const FolderExport& job) {
  return std::make_unique<UnityFolderWriter>(folder, job);
}

}  // namespace croft
