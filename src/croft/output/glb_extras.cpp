#include "croft/output/glb_extras.hpp"

#include <fmt/format.h>

#include <map>

#include "croft/algorithms/booleans/collision.hpp"
#include "croft/algorithms/mesh/colliders.hpp"
#include "croft/data/curve.hpp"
#include "croft/formats/glb_file.hpp"
#include "croft/formats/gltf_axes.hpp"
#include "croft/output/glb_meshes.hpp"
#include "croft/output/value_json.hpp"

namespace croft {
namespace {

// The members of an instance's node that place it.
std::string pose_json(const Points& points, std::size_t row, Vec3 origin) {
  const Vec3 place = to_gltf(points.position(row) - origin) + Vec3{};  // Without -0.
  const Quat turn = to_gltf(points.rotation(row));
  const Vec3 scale = scale_to_gltf(points.scale(row));
  return fmt::format(R"("translation":[{},{},{}],"rotation":[{},{},{},{}],"scale":[{},{},{}])", place.x, place.y,
                     place.z, turn.x, turn.y, turn.z + 0.0, turn.w, scale.x, scale.y, scale.z);
}

std::string marker_node(const InstanceBatch& batch, std::size_t row, const Asset& asset, Vec3 origin) {
  const Points& points = batch.points;
  std::string json = fmt::format(R"({{"name":{},{},"extras":{{"id":"{:016x}","asset":{},"marker":{})",
                                 json_string(batch.node + "_" + asset.name), pose_json(points, row, origin),
                                 points.ids[row], json_string(asset.name), json_string(asset.marker));
  for (const auto& [name, usual] : asset.properties) {
    const Values* own = points.attributes.find(name);
    json += fmt::format(",{}:{}", json_string(name), own != nullptr ? json_value(*own, row) : json_value(usual, 0));
  }
  return json + "}}";
}

std::string json_place(Vec3 place) { return fmt::format("{}", fmt::join(to_float3(to_gltf(place)), ",")); }

// A glTF mesh that no node draws would be dropped by importers, so the shape is in the JSON.
std::string volume_node(const MeshBatch& batch, std::size_t row, Vec3 origin) {
  const Mesh& mesh = batch.meshes[row];
  const Points& rows = batch.meshes.rows;
  const Vec3 middle = bounds_of(mesh).center();
  std::vector<std::string> vertices(mesh.positions.size());
  std::ranges::transform(mesh.positions, vertices.begin(), [&](Vec3 place) { return json_place(place - middle); });
  const Vec3 place = to_gltf(middle - origin) + Vec3{};  // Without -0.
  return fmt::format(R"({{"name":{},"translation":[{},{},{}],"extras":{{"id":"{:016x}","volume":{},)"
                     R"("properties":{},"vertices":[{}],"triangles":[{}]}}}})",
                     json_string(exported_name(batch, row)), place.x, place.y, place.z, rows.ids[row],
                     json_value(*rows.attributes.find("kind"), row), json_attributes(rows.attributes, row, "kind"),
                     fmt::join(vertices, ","), fmt::join(mesh.corners, ","));
}

std::string curve_node(const CurveBatch& batch, std::size_t row, Vec3 origin) {
  const Curve& curve = batch.curves[row];
  const Vec3 start = curve.paths[0].vertices[0].position;
  std::vector<std::string> paths;
  for (const Path& path : curve.paths) {
    std::vector<std::string> vertices(path.vertices.size());
    std::ranges::transform(path.vertices, vertices.begin(),
                           [&](const PathVertex& vertex) { return json_place(vertex.position - start); });
    paths.push_back(fmt::format("[{}]", fmt::join(vertices, ",")));
  }
  const Vec3 place = to_gltf(start - origin) + Vec3{};  // Without -0.
  const std::uint64_t id = batch.curves.rows.ids[row];
  return fmt::format(
      R"({{"name":{},"translation":[{},{},{}],"extras":{{"id":"{:016x}","curve":[{}],"closed":{},"properties":{}}}}})",
      json_string(fmt::format("{}_{:016x}", batch.node, id)), place.x, place.y, place.z, id, fmt::join(paths, ","),
      curve.closed(), json_attributes(batch.curves.rows.attributes, row));
}

}  // namespace

std::vector<PlainNode> plain_nodes(const Chunk& chunk, const std::map<double, std::size_t>& assets) {
  std::vector<PlainNode> nodes;
  for (const auto& [spawn, points] : chunk.instances) {
    const Values& names = *points.attributes.find(kAssetAttribute);
    for (std::size_t row = 0; row < points.size; ++row) {
      nodes.push_back(
          {assets.at(names.parts[0][row]), fmt::format("{}_{}_{:016x}", spawn, names.text(row), points.ids[row]),
           fmt::format(R"(,{},"extras":{{"id":"{:016x}","properties":{}}})", pose_json(points, row, chunk.origin()),
                       points.ids[row], json_attributes(points.attributes, row))});
    }
  }
  return nodes;
}

std::string collider_extras(const Meshes& meshes, std::size_t row, Vec3 origin) {
  const MeshCollider collider = collider_of(meshes, row);
  if (collider != MeshCollider::pieces) {
    return collider == MeshCollider::mesh ? R"({"collider":{"shape":"mesh"}})" : "";
  }
  std::vector<std::string> pieces;
  for (const Mesh& piece : collision_pieces(meshes[row])) {
    std::vector<std::string> vertices(piece.positions.size());
    std::ranges::transform(piece.positions, vertices.begin(), [&](Vec3 place) { return json_place(place - origin); });
    pieces.push_back(fmt::format("[{}]", fmt::join(vertices, ",")));
  }
  return fmt::format(R"({{"collider":{{"shape":"pieces","pieces":[{}]}}}})", fmt::join(pieces, ","));
}

std::string collider_extras(const Asset& asset) {
  std::string measures;
  if (asset.collider == Collider::box) {
    measures = fmt::format(R"(,"center":[{}],"size":[{}])", json_place(asset.bounds.center()),
                           fmt::join(to_float3(scale_to_gltf(asset.bounds.size())), ","));
  } else if (asset.collider == Collider::capsule) {
    const Capsule capsule = capsule_in(asset.bounds);
    measures = fmt::format(R"(,"from":[{}],"to":[{}],"radius":{})", json_place(capsule.from), json_place(capsule.to),
                           static_cast<float>(capsule.radius));
  }
  return fmt::format(R"({{"collider":{{"shape":"{}"{}}}}})",
                     kColliderNames.at(static_cast<std::size_t>(asset.collider)), measures);
}

std::vector<std::string> data_nodes(const Chunk& chunk, std::span<const Asset> assets) {
  std::map<double, const Asset*> markers;
  for (const Asset& asset : assets) {
    if (!asset.marker.empty()) {
      markers.emplace(text_code(asset.name), &asset);
    }
  }
  std::vector<std::string> nodes;
  for (const InstanceBatch& batch : chunk.instances) {
    const Values* names = markers.empty() ? nullptr : batch.points.attributes.find(kAssetAttribute);
    for (std::size_t row = 0; names != nullptr && row < batch.points.size; ++row) {
      if (const auto marker = markers.find(names->parts[0][row]); marker != markers.end()) {
        nodes.push_back(marker_node(batch, row, *marker->second, chunk.origin()));
      }
    }
  }
  for (const MeshBatch& batch : chunk.volumes) {
    for (std::size_t row = 0; row < batch.meshes.size(); ++row) {
      nodes.push_back(volume_node(batch, row, chunk.origin()));
    }
  }
  for (const CurveBatch& batch : chunk.curves) {
    for (std::size_t row = 0; row < batch.curves.size(); ++row) {
      nodes.push_back(curve_node(batch, row, chunk.origin()));
    }
  }
  return nodes;
}

}  // namespace croft
