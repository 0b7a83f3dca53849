#pragma once

#include <functional>
#include <vector>

#include "croft/data/raster.hpp"

namespace croft {

/// A place on a centre line, and how far it is from there to the edges.
struct StrokeDisc {
  Vec2 center;
  Metres radius = 0;
};

struct Stroke {
  std::vector<StrokeDisc> discs;
  bool closed = false;
};

/// The centre lines of where a mask is at or above a level, with a disc at about each sample. `radius_at` gives the
/// distance to the edge of that. Loose ends shorter than `min_length` are left out. At a fork, the two branches that
/// are most nearly in line are one stroke, and the others end on it.
std::vector<Stroke> center_lines_of(const Raster& mask, double level, Metres min_length,
                                    const std::function<Metres(Vec2)>& radius_at);

}  // namespace croft
