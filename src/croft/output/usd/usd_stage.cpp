#include "croft/output/usd/usd_stage.hpp"

#include <fmt/format.h>

#include "croft/algorithms/booleans/collision.hpp"
#include "croft/algorithms/mesh/colliders.hpp"
#include "croft/algorithms/mesh/mesh_models.hpp"
#include "croft/core/text.hpp"
#include "croft/data/curve.hpp"
#include "croft/output/folders/engine_texts.hpp"
#include "croft/output/folders/export_names.hpp"
#include "croft/output/folders/folder_writers.hpp"

namespace croft {
namespace {

constexpr std::string_view kOnlyTranslated = R"(uniform token[] xformOpOrder = ["xformOp:translate"])";

std::string shape_prim(const std::string& node, std::uint64_t id) {
  return fmt::format("{}_{}", safe_name(node), id_text(id));
}

void add_usd_meshes(const MeshBatch& batch, Vec3 origin, UsdLayer& layer, UsdMeshes& meshes) {
  for (std::size_t row = 0; row < batch.meshes.size(); ++row) {
    const MeshCollider collider = collider_of(batch.meshes, row);
    layer.open("Xform", shape_prim(batch.node, batch.meshes.rows.ids[row]));
    layer.user_properties(batch.meshes.rows.ids[row], batch.meshes.rows.attributes, row);
    meshes.add(model_of(batch.meshes[row], origin), collider == MeshCollider::mesh);
    for (std::size_t index = 0; const Mesh& piece : collider == MeshCollider::pieces
                                                        ? collision_pieces(batch.meshes[row])
                                                        : std::vector<Mesh>()) {
      meshes.add_guide(fmt::format("collider{}", index++), piece, origin, "convexHull");
    }
    layer.close();
  }
}

void add_usd_volumes(const MeshBatch& batch, Vec3 origin, UsdLayer& layer, UsdMeshes& meshes) {
  for (std::size_t row = 0; row < batch.meshes.size(); ++row) {
    layer.open("Xform", shape_prim(batch.node, batch.meshes.rows.ids[row]));
    layer.user_properties(batch.meshes.rows.ids[row], batch.meshes.rows.attributes, row);
    meshes.add_guide("volume", batch.meshes[row], origin, "");
    layer.close();
  }
}

void add_usd_curves(const CurveBatch& batch, Vec3 origin, UsdLayer& layer) {
  for (std::size_t row = 0; row < batch.curves.size(); ++row) {
    const Curve& curve = batch.curves[row];
    const Vec3 start = curve.paths[0].vertices[0].position;
    std::vector<PathVertex> all;
    std::ranges::for_each(curve.paths,
                          [&](const Path& path) { std::ranges::copy(path.vertices, std::back_inserter(all)); });
    const Box bounds = bounds_of(curve);
    layer.open("BasisCurves", shape_prim(batch.node, batch.curves.rows.ids[row]));
    layer.translate(start - origin);
    layer.line(kOnlyTranslated);
    layer.user_properties(batch.curves.rows.ids[row], batch.curves.rows.attributes, row);
    layer.line(
        fmt::format(R"(uniform token type = "linear"; uniform token wrap = "{}"; uniform token purpose = "guide")",
                    curve.closed() ? "periodic" : "nonperiodic"));
    layer.line(
        fmt::format("float3[] extent = [{}, {}]", usd_vector(bounds.min - start), usd_vector(bounds.max - start)));
    layer.line("int[] curveVertexCounts = " + usd_list(curve.paths.size(), [&](std::size_t path) {
                 return fmt::to_string(curve.paths[path].vertices.size());
               }));
    layer.line("point3f[] points = " +
               usd_list(all.size(), [&](std::size_t at) { return usd_vector(all[at].position - start); }));
    layer.line(
        fmt::format(R"(float[] widths = {} (interpolation = "vertex"))", usd_list(all.size(), [&](std::size_t at) {
                      return fmt::to_string(static_cast<float>(all[at].left_width + all[at].right_width));
                    })));
    layer.close();
  }
}

class UsdFolderWriter final : public FolderWriter {
 public:
  UsdFolderWriter(const std::filesystem::path& folder, const FolderExport& job)
      : FolderWriter(folder, job), stage_(job, "", false) {}

 protected:
  std::string write_cell(const Chunk& cell, Files& files) override {
    stage_.write_cell(cell, looks(), files);
    return "layer";
  }
  void write_rest(Files& files) override {
    stage_.write_rest(notes_, used_assets(std::nullopt), curves_, files);
    files.put("README.md", engine_texts().at("usd"));
  }

  UsdStage stage_;
};

}  // namespace

bool UsdStage::shows(const Asset& asset) const {
  return !only_instances_ || (asset.use_in(Engine::unreal).path.empty() && asset.marker.empty());
}

std::string UsdStage::reference_to(const Asset& asset, const UsdLayer& layer) const {
  return "prepend references = " +
         layer.asset(fmt::format("assets/{}.usda", safe_file_name(asset, job_.catalog.assets)));
}

void UsdStage::add_instancer(const InstanceGroup& group, const std::string& parent, Vec3 origin,
                             UsdLayer& layer) const {
  const Points& points = group.points;
  const std::string name = safe_name(group.asset->name);
  const auto add_list = [&](std::string_view head, const auto& text_of) {
    layer.line(fmt::format("{} = {}", head, usd_list(points.size, text_of)));
  };
  layer.open("PointInstancer", name);
  layer.line(fmt::format("rel prototypes = [<{0}/{1}/Prototypes/{1}>]", parent, name));
  add_list("int[] protoIndices", [](std::size_t /*row*/) { return "0"; });
  add_list("int64[] ids", [&](std::size_t row) { return fmt::to_string(static_cast<std::int64_t>(points.ids[row])); });
  add_list("point3f[] positions", [&](std::size_t row) { return usd_vector(points.position(row) - origin); });
  // Readers older than USD 24.03 know only the halves.
  const std::string turns = usd_list(points.size, [&](std::size_t row) { return usd_rotation(points.rotation(row)); });
  layer.line("quath[] orientations = " + turns);
  layer.line("quatf[] orientationsf = " + turns);
  add_list("float3[] scales", [&](std::size_t row) { return usd_vector(points.scale(row)); });
  layer.primvars(points.attributes, points.size, kAssetAttribute);
  layer.open("Scope", "Prototypes");
  layer.open("", name, reference_to(*group.asset, layer));
  layer.close();
  layer.close();
  layer.close();
}

void UsdStage::add_objects(const InstanceGroup& group, Vec3 origin, UsdLayer& layer) const {
  const Points& points = group.points;
  for (std::size_t row = 0; row < points.size; ++row) {
    layer.open("Xform", shape_prim(group.asset->name, points.ids[row]), reference_to(*group.asset, layer));
    layer.translate(points.position(row) - origin);
    layer.line(fmt::format("quatf xformOp:orient = {}; float3 xformOp:scale = {}", usd_rotation(points.rotation(row)),
                           usd_vector(points.scale(row))));
    layer.line(R"(uniform token[] xformOpOrder = ["xformOp:translate", "xformOp:orient", "xformOp:scale"])");
    layer.user_properties(points.ids[row], points.attributes, row);
    layer.close();
  }
}

void UsdStage::write_cell(const Chunk& cell, const GroundLooks& looks, ExportFolder::Group& files) const {
  const std::string path = fmt::format("cells/{}.usda", cell_stem(cell.cell)),
                    label = cell_label(cell.cell, job_.cell_size);
  const Vec3 origin = cell.origin();
  UsdLayer layer(path);
  UsdMeshes meshes(layer, "World", files, folder_);
  layer.open("Xform", "World");
  layer.open("Xform", label);
  layer.translate(origin - job_.settings.origin);
  layer.line(kOnlyTranslated);
  if (!only_instances_) {
    for (const TerrainModel& terrain : terrain_models(cell, looks, false)) {
      layer.open("Xform", terrain.name);
      meshes.add(terrain.model, true);
      layer.close();
    }
    std::ranges::for_each(cell.meshes, [&](const MeshBatch& batch) { add_usd_meshes(batch, origin, layer, meshes); });
    std::ranges::for_each(cell.volumes, [&](const MeshBatch& batch) { add_usd_volumes(batch, origin, layer, meshes); });
  }
  for (const InstanceBatch& batch : cell.instances) {
    layer.open("Xform", safe_name(batch.node));
    for (const InstanceGroup& group : instance_groups({.instances = {batch}}, job_.catalog.assets)) {
      const bool is_batched =
          only_instances_ ? group.asset->use_in(Engine::unreal).batched : group.asset->marker.empty();
      if (shows(*group.asset)) {
        is_batched ? add_instancer(group, fmt::format("/World/{}/{}", label, safe_name(batch.node)), origin, layer)
                   : add_objects(group, origin, layer);
      }
    }
    layer.close();
  }
  layer.close();
  meshes.add_materials();
  layer.close();
  files.put(folder_ + path, layer.finish("World"));
}

// Its levels are the variants of "LOD", which is what Unreal looks for.
void UsdStage::write_asset(const Asset& asset, ExportFolder::Group& files) const {
  const std::string path = fmt::format("assets/{}.usda", safe_file_name(asset, job_.catalog.assets));
  UsdLayer layer(path);
  UsdMeshes meshes(layer, "Asset", files, folder_);
  const bool has_levels = !asset.lods.empty();
  layer.open("Xform", "Asset",
             has_levels ? R"(kind = "component"; variants = { string LOD = "LOD0" }; prepend variantSets = "LOD")"
                        : R"(kind = "component")");
  if (!asset.marker.empty()) {
    layer.line("custom string userProperties:marker = " + usd_string(asset.marker));
  }
  if (asset.cull_distance < kInfinity) {
    layer.line(fmt::format("custom double croft:cullDistance = {}", asset.cull_distance));
  }
  if (has_levels) {
    layer.line("custom double[] croft:lodDistances = " + usd_list(asset.lods.size(), [&](std::size_t level) {
                 return fmt::to_string(asset.lods[level].distance);
               }));
    layer.open_block(R"(variantSet "LOD" =)");
    for (std::size_t level = 0; level <= asset.lods.size(); ++level) {
      layer.open_block(fmt::format(R"("LOD{}")", level));
      meshes.add(level == 0 ? asset.model : asset.lods[level - 1].model, asset.collider == Collider::mesh);
      layer.close();
    }
    layer.close();
  } else {
    meshes.add(asset.model, asset.collider == Collider::mesh);
  }
  if (asset.collider != Collider::none && asset.collider != Collider::mesh) {
    meshes.add_guide("collider", collider_mesh(asset), {}, "convexHull");
  }
  meshes.add_materials();
  layer.close();
  files.put(folder_ + path, layer.finish("Asset"));
}

void UsdStage::write_rest(const std::map<CellName, std::string>& cells, std::span<const Asset* const> assets,
                          std::span<const CurveBatch> curves, ExportFolder::Group& files) const {
  for (const Asset* asset : assets) {
    if (shows(*asset)) {
      write_asset(*asset, files);
    }
  }
  UsdLayer world("world.usda");
  std::string layers;
  for (const auto& cell : cells) {
    layers += fmt::format("    {},\n", world.asset(fmt::format("cells/{}.usda", cell_stem(cell.first))));
  }
  world.open("Xform", "World");
  std::ranges::for_each(curves, [&](const CurveBatch& batch) { add_usd_curves(batch, job_.settings.origin, world); });
  world.close();
  files.put(folder_ + "world.usda",
            world.finish("World", layers.empty() ? "" : fmt::format("  subLayers = [\n{}  ]\n", layers)));
}

std::unique_ptr<FolderWriter> usd_folder_writer(const std::filesystem::path& folder, const FolderExport& job) {
  return std::make_unique<UsdFolderWriter>(folder, job);
}

}  // namespace croft
