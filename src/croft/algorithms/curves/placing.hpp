#pragma once

#include <span>
#include <vector>

#include "croft/algorithms/curves/fitting.hpp"
#include "croft/data/point_rows.hpp"

namespace croft {

enum class OnSlopes {
  pitched,  ///< Along its chord, with the path's roll.
  upright,  ///< Level, at the height of the middle of its chord.
  stepped,  ///< Level, at the lowest height of its share of the path.
};

struct PiecePlacing {
  OnSlopes on_slopes = OnSlopes::pitched;
  /// If not 0, stepped pieces sink to a multiple of it.
  Metres step_height = 0;
  /// As in `Fitting`.
  double side = 0;
  /// Either may be null. Posts are upright, and stand on the path.
  const Module* post = nullptr;
  const Module* corner_post = nullptr;
  /// For ids.
  std::uint64_t salt = 0;
};

/// Each list has an entry for each piece and post.
struct PlacedPieces {
  std::vector<PointRow> rows;
  std::vector<Station> stations;
  std::vector<const Module*> modules;
  std::vector<Metres> rises;
};

/// Turns the pieces of a path into points, such that the middle of a module's bounds along X is that of its chord.
PlacedPieces place_pieces(const Path& path, std::span<const Piece> pieces, const PiecePlacing& placing);

}  // namespace croft
