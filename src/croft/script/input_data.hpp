#pragma once

#include <array>
#include <mutex>
#include <optional>

#include "croft/algorithms/curves/curve_index.hpp"
#include "croft/algorithms/curves/stations.hpp"
#include "croft/algorithms/points/point_tree.hpp"
#include "croft/script/row_set.hpp"

namespace croft::script {

/// What one item of an input holds for a tile, or for the whole world. Safe for many threads.
class InputData {
 public:
  /// For measuring along the first path of a curve.
  struct Measures {
    Ruler ruler;
    Frames frames;
  };

  InputData(const Schema& schema, Data data);

  const Data& data() const { return data_; }
  /// A raster has none.
  const RowSet& rows() const { return rows_; }
  const PointTree& tree(Measure measure) const;
  const CurveIndex& curves() const { return *curves_; }
  const Measures& measures(std::uint32_t curve) const { return measures_[curve]; }

 private:
  Data data_;
  RowSet rows_;
  mutable std::array<std::once_flag, 2> indexed_;
  mutable std::array<std::optional<PointTree>, 2> trees_;
  std::optional<CurveIndex> curves_;
  std::vector<Measures> measures_;
};

}  // namespace croft::script
