#pragma once

#include <vector>

#include "croft/algorithms/curves/curve_index.hpp"
#include "croft/data/mesh.hpp"
#include "croft/data/raster.hpp"

namespace croft {

struct PavingStyle {
  enum class Ground { ignored, lifts_it, hides_it };

  /// The second is for the verge.
  std::vector<Material> materials;
  Metres margin = 0, verge = 0, corner_radius = 0;
  Metres lift = 0;
  /// Of the wall that hangs from its outer edge.
  Metres thickness = 0;
  Metres texture_size = 1;
  Ground ground = Ground::ignored;
  /// Of the terrain, and of the mesh: one is the other times a power of two.
  Metres ground_spacing = 1, spacing = 1;
};

/// One surface over the corridors of all the curves, at the heights that carving gives them.
///
/// It is cut from the terrain's own triangles, or from halves of them, by the outline of the corridors. So junctions
/// need no special case, and it runs parallel to the carved ground everywhere.
class Paving {
 public:
  Paving(const Curves& curves, PavingStyle style);

  /// Blocks of that many squares of the mesh's lattice a side, which hold all of it. They are in order.
  std::vector<Window> pieces(std::int64_t side) const;
  /// The samples of the terrain that a piece needs.
  Window ground_window(const Window& piece) const;
  /// It may have no faces. Pieces meet vertex to vertex.
  Mesh mesh_of(const Window& piece, const Raster& ground) const;

 private:
  Raster heights_for(const Window& piece, const Raster& ground) const;

  PavingStyle style_;
  CurveIndex curves_;
  AreaIndex outline_;
};

}  // namespace croft
