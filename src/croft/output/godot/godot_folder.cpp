#include <fmt/format.h>

#include "croft/core/text.hpp"
#include "croft/formats/glb_file.hpp"
#include "croft/formats/gltf_axes.hpp"
#include "croft/output/folders/engine_texts.hpp"
#include "croft/output/folders/export_names.hpp"
#include "croft/output/folders/folder_writers.hpp"
#include "croft/output/godot/godot_assets.hpp"
#include "croft/output/godot/godot_meshes.hpp"
#include "croft/output/godot/godot_scenery.hpp"
#include "croft/output/godot/terrain3d_maps.hpp"

namespace croft {
namespace {

class GodotFolderWriter final : public FolderWriter {
 public:
  GodotFolderWriter(const std::filesystem::path& folder, const FolderExport& job)
      : FolderWriter(folder, job), proxies_(job.catalog) {}

 protected:
  // By which the loader sees that a file has changed.
  std::string versioned(const std::string& path) const {
    return fmt::format(R"(["{}","{}"])", path, id_text(folder_.hash_of(path)));
  }

  std::string write_proxy(const Chunk& cell, Files& files) const {
    const Model proxy = cell.cell.size >= job_.cell_size ? model_of(proxies_.make(cell)) : Model();
    if (proxy.parts.empty()) {
      return "";
    }
    const std::string path = fmt::format("proxies/{}.tscn", cell_stem(cell.cell));
    GodotFile scene(path);
    const std::string mesh = scene.inner("ArrayMesh", "proxy", godot_mesh(proxy, "proxy", scene, files));
    files.put(path, scene.as_scene(cell_label(cell.cell, job_.cell_size), "MeshInstance3D",
                                   fmt::format("{}mesh = {}\n", place_line(cell), mesh)));
    return R"(,"proxy":)" + versioned(path);
  }

  std::string place_line(const Chunk& cell) const {
    return fmt::format("transform = {}\n", godot_transform({.shift = cell.origin() - job_.settings.origin}));
  }

  std::string write_cell(const Chunk& cell, Files& files) override {
    const std::string path = fmt::format("cells/{}.tscn", cell_stem(cell.cell)),
                      label = cell_label(cell.cell, job_.cell_size);
    const Vec3 origin = cell.origin();
    GodotFile scene(path);
    for (const TerrainModel& terrain : terrain_models(cell, looks())) {
      add_godot_terrain(terrain, origin, scene, files);
    }
    for (const InstanceGroup& group : instance_groups(cell, job_.catalog.assets)) {
      GodotAsset(*group.asset, job_.catalog.assets).place(group, origin, scene);
    }
    std::ranges::for_each(cell.meshes, [&](const MeshBatch& batch) { add_godot_meshes(batch, origin, scene, files); });
    std::ranges::for_each(cell.volumes, [&](const MeshBatch& batch) { add_godot_areas(batch, origin, scene); });
    files.put(path, scene.as_scene(label, "Node3D", place_line(cell)));

    const Region covered = extent_of(cell);
    const Vec3 corner = to_gltf(Vec3{covered.west, covered.north, 0} - job_.settings.origin) + Vec3{};
    const Metres distance = view_distance(cell);
    return fmt::format(R"({{"name":"{}","size":{},"rect":[{},{},{},{}],"scene":{}{}{}}})", label, cell.cell.size,
                       corner.x, corner.z, covered.width(), covered.height(), versioned(path), write_proxy(cell, files),
                       distance < kInfinity ? fmt::format(R"(,"view_distance":{})", distance) : "");
  }

  void see(const Chunk& chunk) override { has_maps_ = has_maps_ && gather_terrain(chunk); }

  std::string write_maps() {
    std::string lines = has_maps_ ? "" : "The terrain is too large for its maps; export a part with --region.\n";
    std::ranges::for_each(write_sheets(write_terrain3d_maps), [&](const SheetNote& sheet) { lines += sheet.note; });
    return lines.empty() ? "This world has no terrain.\n" : lines;
  }

  void write_rest(Files& files) override {
    std::vector<std::string> shared, cells;
    for (const Asset* asset : used_assets(Engine::godot)) {
      std::ranges::transform(GodotAsset(*asset, job_.catalog.assets).write(files), std::back_inserter(shared),
                             [&](const std::string& path) { return versioned(path); });
    }
    for (const GroundLooks::Look& look : looks().looks) {
      if (const std::string path = godot_ground_path(look.material); folder_.has(path)) {
        shared.push_back(versioned(path));
      }
    }
    GodotFile curves("curves.tscn");
    std::ranges::for_each(curves_,
                          [&](const CurveBatch& batch) { add_godot_paths(batch, job_.settings.origin, curves); });
    files.put("curves.tscn", curves.as_scene("curves", "Node3D", ""));
    std::ranges::transform(notes_, std::back_inserter(cells), [](const auto& cell) { return cell.second; });
    files.put(
        "world_index.json",
        fmt::format("{{\"format\":1,\"cell_size\":{},\"curves\":{},\n\"shared\":[\n{}\n],\n\"cells\":[\n{}\n]}}\n",
                    job_.cell_size, versioned("curves.tscn"), fmt::join(shared, ",\n"), fmt::join(cells, ",\n")));
    GodotFile world("world.tscn");
    const std::string script = world.external("Script", "cell_loader.gd");
    world.node("curves", world.external("PackedScene", "curves.tscn"), "");
    files.put("world.tscn", world.as_scene("World", "Node3D", fmt::format("script = {}\n", script)));
    files.put("cell_loader.gd", engine_texts().at("cell_loader"));
    files.put("README.md", std::string(engine_texts().at("godot")) + write_maps());
  }

  ProxyMaker proxies_;
  bool has_maps_ = true;
};

}  // namespace

std::unique_ptr<FolderWriter> godot_folder_writer(const std::filesystem::path& folder, const FolderExport& job) {
  return std::make_unique<GodotFolderWriter>(folder, job);
}

}  // namespace croft
