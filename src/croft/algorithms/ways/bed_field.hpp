#pragma once

#include <optional>
#include <vector>

#include "croft/algorithms/curves/curve_index.hpp"
#include "croft/data/raster.hpp"

namespace croft {

/// The rise for each metre east and north of a path's bed, from its slope and roll. The slope counts as 45° at most.
Vec2 bed_gradient(const Path& path, std::size_t segment, double fraction);

/// The surface that the beds of curves make together, carried on beyond their edges.
///
/// Each short piece of a curve is a plane, and a sample is the mean of those planes, weighted steeply by nearness. That
/// is exact on an even slope. Unlike the height of the nearest place, it has no step inside a bend or between curves.
class BedField {
 public:
  struct Extent {
    /// Beyond a bed's edge: how far it still outweighs other beds, and how far after that it counts at all.
    Metres shoulder = 0, bank = 0;
  };
  struct Sample {
    double height = 0;
    /// To the nearest bed's edge, and negative inside.
    Metres edge = 0;
    /// About how far beyond the shoulders it lies, without the crease that a true distance has.
    Metres beyond = 0;
    /// From 0 on a curve to 1 on its edges and beyond. Where beds overlap, the least.
    double across = 0;
    /// From -1 for wholly right of the curves to 1 for wholly left. It passes through 0 round an end.
    double side = 0;
  };
  /// Sums over the pieces, each for every sample and with rows `stride` apart.
  struct Sums {
    std::size_t stride = 0;
    std::vector<float> weight, height, beyond, side, edge, across;
  };

  BedField(const CurveIndex& curves, const Window& window, const Extent& extent);

  bool empty() const { return sums_.weight.empty(); }
  /// It must not be empty. Gives nothing out of reach of every curve.
  std::optional<Sample> at(std::int64_t i, std::int64_t j) const;

 private:
  void add_segment(const Path& path, std::size_t segment);

  Window window_;
  Extent extent_;
  Sums sums_;
};

}  // namespace croft
