#pragma once

#include <memory>
#include <mutex>

#include "croft/algorithms/mesh/mesh_index.hpp"
#include "croft/graph/node.hpp"

namespace croft::nodes {

/// The meshes on an input, with their index. Safe for many threads.
class IndexedMeshes {
 public:
  explicit IndexedMeshes(Meshes meshes) : index_(std::move(meshes)) {}

  /// Later versions of the world reuse it for as long as the meshes themselves are not made again.
  static std::shared_ptr<const IndexedMeshes> on(Setup& setup, const Pin& input);
  static std::shared_ptr<const MeshIndex> index_on(Setup& setup, const Pin& input);

  const MeshIndex& index() const { return index_; }
  /// Of the faces that touch the region, one by one, since one road may cross the world.
  std::uint64_t hash_within(const Region& region) const;
  std::size_t bytes() const;

 private:
  MeshIndex index_;
  std::unique_ptr<std::once_flag> hashed_ = std::make_unique<std::once_flag>();
  mutable std::vector<std::uint64_t> sums_;
};

}  // namespace croft::nodes
