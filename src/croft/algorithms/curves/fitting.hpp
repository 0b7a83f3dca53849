#pragma once

#include <vector>

#include "croft/algorithms/curves/grammar.hpp"
#include "croft/algorithms/curves/stations.hpp"

namespace croft {

/// Where the room goes that modules which do not stretch leave over.
enum class Justify { center, start, end, spread };

struct Fitting {
  Breaks between = Breaks::control_points;
  Measure measure = Measure::in_space;
  bool stretch = true;
  Justify justify = Justify::center;
  /// 1 if modules stand to the left of the path with their fronts on it, -1 to the right, 0 astride it. Where the path
  /// bends towards them, they leave room for each other's backs.
  double side = 0;
  Random random;
};

struct Piece {
  Chosen chosen;
  /// Its share of the path.
  Station start, middle, end;
  /// The ends of its chord, less the room that it leaves on a bend.
  Vec3 from, to;
  double stretch = 1;
};

/// In order along the path. Within a span, all modules that stretch do so by one factor, such that ends meet; lengths
/// are those of chords. A span's pieces depend on no other span, but for the room left at a corner beside the path.
std::vector<Piece> fit_pieces(const Path& path, const Grammar& grammar, const Fitting& fitting);

}  // namespace croft
