#include <fmt/format.h>

#include "croft/core/files.hpp"
#include "croft/core/text.hpp"
#include "croft/data/curve.hpp"
#include "croft/formats/glb_file.hpp"
#include "croft/output/fbx_writer.hpp"
#include "croft/output/folders/engine_texts.hpp"
#include "croft/output/folders/export_names.hpp"
#include "croft/output/folders/folder_writers.hpp"
#include "croft/output/recentred_writer.hpp"
#include "croft/output/unreal/data_table.hpp"
#include "croft/output/unreal/landscape_maps.hpp"
#include "croft/output/unreal/unreal_axes.hpp"
#include "croft/output/usd/usd_stage.hpp"
#include "croft/output/value_json.hpp"

namespace croft {
namespace {

std::string unreal_place(Vec3 place) {
  const Vec3 own = to_unreal(place);
  return fmt::format("{},{},{}", own.x, own.y, own.z);
}

std::string unreal_pose(const Points& points, std::size_t row, Vec3 origin) {
  const Quat turn = to_unreal(points.rotation(row));
  const Vec3 scale = points.scale(row);
  return fmt::format("[{},{},{},{},{},{},{},{}]", unreal_place(points.position(row) - origin), turn.x, turn.y, turn.z,
                     turn.w, scale.x, scale.y, scale.z);
}

// The members that every actor has. `key` stays the same from one export to the next.
std::string actor_start(std::string_view kind, const std::string& key, const std::string& folder) {
  return fmt::format(R"({{"kind":"{}","key":"{}","folder":"{}")", kind, key, safe_name(folder));
}

std::string batch_actor(const InstanceGroup& group, const Chunk& cell, Vec3 origin) {
  const Asset& asset = *group.asset;
  const EngineUse& use = asset.use_in(Engine::unreal);
  std::vector<std::string> poses, ids;
  std::vector<float> data;
  for (std::size_t row = 0; row < group.points.size; ++row) {
    poses.push_back(unreal_pose(group.points, row, cell.origin()));
    ids.push_back(id_text(group.points.ids[row]));
    std::ranges::copy_n(group.instance_data(Engine::unreal, row).begin(), use.instance_data.empty() ? 0 : 4,
                        std::back_inserter(data));
  }
  return fmt::format(
      R"({},"path":{},"pose":[{},0,0,0,1,1,1,1],"cull_distance":{},"shadows":{},"ids":["{}"],"data":[{}],"instances":[{}]}})",
      actor_start("batch",
                  fmt::format("{}-{}-{}", cell_label(cell.cell, 0), safe_name(group.spawn), safe_name(asset.name)),
                  group.spawn),
      json_string(use.path), unreal_place(cell.origin() - origin),
      asset.cull_distance < kInfinity ? 100 * asset.cull_distance : 0, asset.shadows, fmt::join(ids, R"(",")"),
      fmt::join(data, ","), fmt::join(poses, ","));
}

std::string single_actor(const InstanceGroup& group, std::size_t row, Vec3 origin) {
  const EngineUse& use = group.asset->use_in(Engine::unreal);
  return fmt::format(R"({},"path":{},"pose":{},"properties":{},"attributes":{}}})",
                     actor_start(use.path.empty() ? "marker" : "actor", id_text(group.points.ids[row]), group.spawn),
                     json_string(use.path), unreal_pose(group.points, row, origin),
                     json_attributes(group.properties(Engine::unreal), row),
                     json_attributes(group.points.attributes, row));
}

std::string volume_actor(const MeshBatch& batch, std::size_t row, Vec3 origin) {
  const Box bounds = bounds_of(batch.meshes[row]);
  const Vec3 half = bounds.size() * 50;
  return fmt::format(R"({},"pose":[{},0,0,0,1,1,1,1],"extent":[{},{},{}],"attributes":{}}})",
                     actor_start("volume", id_text(batch.meshes.rows.ids[row]), batch.node),
                     unreal_place(bounds.center() - origin), half.x, half.y, half.z,
                     json_attributes(batch.meshes.rows.attributes, row));
}

std::string spline_actor(const CurveBatch& batch, std::size_t row, Vec3 origin) {
  const Path& path = batch.curves[row].paths[0];
  const Vec3 start = path.vertices[0].position;
  std::vector<std::string> points(path.vertices.size());
  std::ranges::transform(path.vertices, points.begin(),
                         [&](const PathVertex& vertex) { return unreal_place(vertex.position - start); });
  return fmt::format(
      R"({},"pose":[{},0,0,0,1,1,1,1],"closed":{},"points":[[{}]],"attributes":{}}})",
      actor_start("spline", fmt::format("{}-{}", safe_name(batch.node), id_text(batch.curves.rows.ids[row])),
                  batch.node),
      unreal_place(start - origin), path.closed, fmt::join(points, "],["),
      json_attributes(batch.curves.rows.attributes, row));
}

class UnrealFolderWriter final : public FolderWriter {
 public:
  UnrealFolderWriter(const std::filesystem::path& folder, const FolderExport& job)
      : FolderWriter(folder, job),
        stage_(job, "usd/", true),
        table_path_(folder_.scratch_path()),
        meshes_path_(folder_.scratch_path()),
        table_(table_path_),
        meshes_(recentred(fbx_writer(meshes_path_), job.settings.origin)) {
    table_.append(data_table_titles(job.catalog));
  }

 protected:
  static void put_actors(const std::string& stem, const std::vector<std::string>& actors, Files& files) {
    if (!actors.empty()) {
      files.put(fmt::format("actors/{}.json", stem), fmt::format("[\n{}\n]\n", fmt::join(actors, ",\n")));
    }
  }

  std::string write_cell(const Chunk& cell, Files& files) override {
    const Vec3 origin = job_.settings.origin;
    std::vector<std::string> actors;
    for (const InstanceGroup& group : instance_groups(cell, job_.catalog.assets)) {
      const EngineUse& use = group.asset->use_in(Engine::unreal);
      if (use.batched && !use.path.empty()) {
        actors.push_back(batch_actor(group, cell, origin));
      }
      for (std::size_t row = 0;
           !use.batched && (!use.path.empty() || !group.asset->marker.empty()) && row < group.points.size; ++row) {
        actors.push_back(single_actor(group, row, origin));
      }
    }
    for (const MeshBatch& batch : cell.volumes) {
      for (std::size_t row = 0; row < batch.meshes.size(); ++row) {
        actors.push_back(volume_actor(batch, row, origin));
      }
    }
    put_actors(cell_stem(cell.cell), actors, files);
    if (cell.instances.empty()) {
      return "";
    }
    stage_.write_cell(cell, looks(), files);
    return "layer";
  }

  void see(const Chunk& chunk) override {
    if (!gather_terrain(chunk)) {
      refuse_large_terrain();
    }
    table_.append(data_table_rows(chunk, job_.catalog, job_.settings.origin));
    has_meshes_ |= !chunk.meshes.empty();
    meshes_->encode({.meshes = chunk.meshes})();
  }

  void write_rest(Files& files) override {
    stage_.write_rest(notes_, used_assets(Engine::unreal), {}, files);
    table_.publish();
    files.adopt("instances.csv", table_path_);
    if (has_meshes_) {
      meshes_->finish();
      meshes_->publish();
      files.adopt("meshes.fbx", meshes_path_);
    }
    std::vector<std::string> splines;
    for (const CurveBatch& batch : curves_) {
      for (std::size_t row = 0; row < batch.curves.size(); ++row) {
        splines.push_back(spline_actor(batch, row, job_.settings.origin));
      }
    }
    put_actors("curves", splines, files);
    std::string notes(engine_texts().at("unreal"));
    std::ranges::for_each(write_sheets(write_landscape_maps), [&](const SheetNote& sheet) { notes += sheet.note; });
    files.put("README.md", notes);
    files.put("place_actors.py", engine_texts().at("place_actors"));
  }

  UsdStage stage_;
  std::filesystem::path table_path_, meshes_path_;
  PendingFile table_;
  std::unique_ptr<Writer> meshes_;
  bool has_meshes_ = false;
};

}  // namespace

std::unique_ptr<FolderWriter> unreal_folder_writer(const std::filesystem::path& folder, const FolderExport& job) {
  return std::make_unique<UnrealFolderWriter>(folder, job);
}

}  // namespace croft
