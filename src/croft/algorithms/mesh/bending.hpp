#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "croft/algorithms/curves/stations.hpp"
#include "croft/algorithms/mesh/mesh_builder.hpp"

namespace croft {

struct BendOptions {
  /// Each span gets the whole number of copies, at least one, that comes nearest to this length.
  Metres length = 1;
  Breaks breaks = Breaks::control_points;
  /// Whether the piece's two sides go to the path's edges.
  bool stretch = false;
  bool upright = false;
};

/// Repeats a mesh along paths, with its x along them, its y to the left and its z up, and cuts its faces wherever a
/// path turns. If its two ends have the same outline, copies join without the faces that would be hidden between them.
class Bender {
 public:
  /// The piece must have some length along x, and with `stretch` some width.
  Bender(Mesh piece, const BendOptions& options);

  /// Calls `after_face` often, so that the caller can stop work that grows too large. The builder must have the piece's
  /// materials.
  void bend_along(const Path& path, MeshBuilder& builder, const std::function<void()>& after_face) const;
  /// How many faces that makes before any is cut.
  double least_faces(const Path& path) const;

 private:
  enum class End : std::uint8_t { neither, first, last };

  double copies_in(Metres span) const;
  void find_matching_ends();

  Mesh piece_;
  BendOptions options_;
  Box bounds_;
  /// For each face, the end that it closes, if the next copy hides it.
  std::vector<End> ends_;
};

}  // namespace croft
