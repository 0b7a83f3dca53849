#pragma once

#include <map>
#include <memory>
#include <vector>

#include "croft/algorithms/mesh/top_faces.hpp"
#include "croft/graph/node.hpp"

namespace croft::nodes {

/// The faces on an input, for a tiled node: of meshes, or of the assets that points name.
class PlacedFaces {
 public:
  enum class Of { models, colliders };

  /// Declares that faces are read up to `reach` from the node's own points or samples.
  PlacedFaces(Setup& setup, const Pin& input, const Layout& layout, Of of, Metres reach);

  /// Warns, at that pin, of each tag that no face has.
  void check_tags(const Setup& setup, const Pin& pin, const Texts& tags) const;
  std::vector<PlacedMeshes> in(const Run& run) const;

 private:
  struct Shape;

  const Pin* input_;
  Location place_;
  std::shared_ptr<const MeshIndex> meshes_;
  /// By the code of the asset's name.
  std::map<double, std::shared_ptr<Shape>> shapes_;
};

}  // namespace croft::nodes
