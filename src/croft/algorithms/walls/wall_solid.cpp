#include <algorithm>
#include <optional>

#include "croft/algorithms/blocks/face_filling.hpp"
#include "croft/algorithms/blocks/solid_measures.hpp"
#include "croft/algorithms/blocks/solid_primitives.hpp"
#include "croft/algorithms/booleans/booleans.hpp"
#include "croft/algorithms/walls/building.hpp"
#include "croft/algorithms/walls/plan_areas.hpp"
#include "croft/algorithms/walls/wall_pieces.hpp"
#include "croft/core/maths.hpp"

namespace croft {
namespace {

Solid solid_of_piece(const WallPiece& piece) {
  Solid solid = prism_solid({piece.outline}, {0, 1});
  for (Vec3& vertex : solid.vertices) {
    const Range heights = piece.heights[std::ranges::find(piece.outline, vertex.plan()) - piece.outline.begin()];
    vertex.z = vertex.z == 0 ? heights.low : heights.high;
  }
  return with_flat_faces(std::move(solid));
}

// Walls of one height throughout are a prism, which needs no boolean and has none of its limits.
std::optional<Solid> single_prism(std::span<const WallPiece> pieces) {
  const Range heights = pieces[0].heights[0];
  std::vector<Loop> loops;
  for (const WallPiece& piece : pieces) {
    if (piece.heights.front() != heights || piece.heights.back() != heights) {
      return std::nullopt;
    }
    loops.push_back(piece.outline);
  }
  return solid_of(Slab{.areas = joined_areas(loops), .heights = heights});
}

Solid cutter_of(const Opening& opening) {
  constexpr int kArchSides = 12;
  const Metres half = opening.rule->width / 2;
  // On a slope the wall's underside is not level, and must not be left as a sliver.
  const Metres low = opening.heights.low - (opening.bottomless ? half : 0);
  Loop profile{{-half, low}, {half, low}};
  const Metres rise = opening.rule->arch ? std::min(half, opening.rule->height / 2) : 0;
  const int sides = opening.rule->arch ? kArchSides : 1;
  for (int side = 0; side <= sides; ++side) {
    const auto [sin, cos] = maths::sin_cos_degrees(180.0 * side / sides);
    profile.push_back({half * cos, opening.heights.high - rise * (1 - sin)});
  }
  const Vec2 way = opening.direction;
  return transformed(prism_solid({profile}, opening.depth),
                     {{way.x, way.y, 0}, {0, 0, 1}, {way.y, -way.x, 0}, {opening.at.x, opening.at.y, 0}});
}

}  // namespace

Solid Building::solid() const {
  const std::vector<WallPiece> pieces = pieces_of_walls(walls_);
  std::vector<Solid> cutters = floor_seats();
  std::ranges::transform(openings_, std::back_inserter(cutters), cutter_of);
  if (std::optional<Solid> prism = cutters.empty() ? single_prism(pieces) : std::nullopt) {
    return std::move(*prism);
  }
  std::vector<Solid> solids(pieces.size());
  std::ranges::transform(pieces, solids.begin(), solid_of_piece);
  return union_minus(solids, cutters);
}

}  // namespace croft
