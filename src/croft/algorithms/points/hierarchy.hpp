#pragma once

#include "croft/data/points.hpp"

namespace croft {

/// The points of `edited`, each carried along by what has been done to its ancestors since `original`, and without
/// those that have lost one. An ancestor that `original` lacks is neither lost nor moved.
struct Followed {
  /// The rows of `edited` that are left.
  Rows rows;
  Points points;
};

Followed follow_ancestors(const Points& edited, const Points& original);

}  // namespace croft
