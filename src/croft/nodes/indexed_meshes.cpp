#include "croft/nodes/indexed_meshes.hpp"

#include <bit>

#include "croft/core/file_view.hpp"

namespace croft::nodes {

std::shared_ptr<const IndexedMeshes> IndexedMeshes::on(Setup& setup, const Pin& input) {
  const auto meshes = setup.value<Meshes>(input);
  // What is remembered holds its meshes, so no others can come to have their addresses.
  std::uint64_t key = hash_text("indexed meshes");
  for (std::size_t row = 0; row < meshes.size(); ++row) {
    key = combine(combine(key, std::bit_cast<std::uintptr_t>(&meshes[row])), meshes.rows.ids[row]);
    key = combine(key, content_hash(meshes.rows.attributes, row));
  }
  return setup.files().derived<IndexedMeshes>(key, [&](const FileView& /*files*/) { return IndexedMeshes(meshes); });
}

std::shared_ptr<const MeshIndex> IndexedMeshes::index_on(Setup& setup, const Pin& input) {
  const std::shared_ptr<const IndexedMeshes> indexed = on(setup, input);
  return {indexed, &indexed->index_};
}

std::uint64_t IndexedMeshes::hash_within(const Region& region) const {
  std::call_once(*hashed_, [&] {
    sums_ = index_.running_sums([&meshes = index_.meshes()](std::uint32_t number, std::uint32_t face) {
      const Mesh& mesh = meshes[number];
      std::uint64_t hash =
          combine(meshes.rows.ids[number], hash_text(mesh.materials[mesh.face_materials[face]].surface));
      for (const Vec3 corner : mesh.face(face)) {
        hash = combine_number(combine_number(combine_number(hash, corner.x), corner.y), corner.z);
      }
      return hash;
    });
  });
  return index_.sum_touching({{region.west, region.south, -kInfinity}, {region.east, region.north, kInfinity}}, sums_);
}

std::size_t IndexedMeshes::bytes() const {
  constexpr std::size_t kBytesForEachFace = 250;
  std::size_t sum = sizeof(IndexedMeshes);
  for (std::size_t row = 0; row < index_.meshes().size(); ++row) {
    sum += kBytesForEachFace * index_.meshes()[row].face_count();
  }
  return sum;
}

}  // namespace croft::nodes
