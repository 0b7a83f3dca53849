#include "croft/engine/chunk_archive.hpp"

#include "croft/formats/packing.hpp"

namespace croft {
namespace {

void archive_patch(ByteWriter& writer, const TerrainPatch& patch) {
  writer.put_text(patch.node);
  pack_raster(writer, patch.heights);
  writer.put_count(patch.weights.size());
  for (const auto& [material, weights] : patch.weights) {
    writer.put_count(material);
    pack_raster(writer, weights);
  }
  writer.put(patch.holes.has_value());
  if (patch.holes) {
    pack_raster(writer, *patch.holes);
  }
}

TerrainPatch restore_patch(ByteReader& reader) {
  TerrainPatch patch{.node = std::string(reader.get_text()), .heights = unpack_raster(reader)};
  patch.vertices = patch.heights.window().grown(-1);
  ByteReader::require(patch.vertices.width() > 1 && patch.vertices.height() > 1);
  const auto same_size = [&] {
    Raster raster = unpack_raster(reader);
    ByteReader::require(raster.window() == patch.heights.window());
    return raster;
  };
  for (std::size_t left = reader.get_count(); left > 0; --left) {
    const auto material = reader.get<std::uint64_t>();
    patch.weights.emplace_back(material, same_size());
  }
  if (reader.get_flag()) {
    patch.holes = same_size();
  }
  return patch;
}

}  // namespace

void archive_chunk(ByteWriter& writer, const Chunk& chunk, ImagesUsed& images) {
  writer.put_count(chunk.terrain.size());
  for (const TerrainPatch& patch : chunk.terrain) {
    archive_patch(writer, patch);
  }
  writer.put_count(chunk.instances.size());
  for (const auto& [node, points] : chunk.instances) {
    writer.put_text(node);
    archive_points(writer, points, Field::sz);
  }
  for (const std::vector<MeshBatch>* batches : {&chunk.meshes, &chunk.volumes}) {
    writer.put_count(batches->size());
    for (const auto& [node, meshes] : *batches) {
      writer.put_text(node);
      archive_meshes(writer, meshes, images);
    }
  }
  if (!chunk.curves.empty()) {
    writer.put_count(chunk.curves.size());
  }
  for (const auto& [node, curves] : chunk.curves) {
    writer.put_text(node);
    archive_curves(writer, curves);
  }
}

void restore_chunk(ByteReader& reader, MeshRestorer& restorer, Chunk& chunk) {
  for (std::size_t left = reader.get_count(); left > 0; --left) {
    chunk.terrain.push_back(restore_patch(reader));
  }
  for (std::size_t left = reader.get_count(); left > 0; --left) {
    chunk.instances.push_back({std::string(reader.get_text()), restore_points(reader, Field::sz)});
    const Values* assets = chunk.instances.back().points.attributes.find(kAssetAttribute);
    ByteReader::require(assets != nullptr && assets->type == ValueType::text);
  }
  for (std::vector<MeshBatch>* batches : {&chunk.meshes, &chunk.volumes}) {
    for (std::size_t left = reader.get_count(); left > 0; --left) {
      batches->push_back({std::string(reader.get_text()), restorer.meshes(reader)});
    }
  }
  for (std::size_t left = reader.at_end() ? 0 : reader.get_count(); left > 0; --left) {
    chunk.curves.push_back({std::string(reader.get_text()), restore_curves(reader)});
  }
}

}  // namespace croft
