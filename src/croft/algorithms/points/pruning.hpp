#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "croft/algorithms/points/thinning.hpp"
#include "croft/algorithms/points/turned_box.hpp"

namespace croft {

/// Which points cannot both be kept.
struct Rivalry {
  /// Those that are closer than this in plan. Without it, those whose bounds overlap.
  std::optional<Metres> min_distance;
  Measure measure = Measure::in_space;
};

/// Which of two rivals comes first.
struct Precedence {
  /// The higher number does, by the first of these columns in which they differ.
  std::vector<Numbers> merits;
  /// And then the lower lot. Lots are distinct.
  std::span<const std::uint64_t> lots;
};

constexpr int kRoundsByMerit = 5;
constexpr int kRoundsByStanding = 3;

/// A point's fate depends on nothing further away, if no rivals are further apart than `span`.
constexpr Metres pruning_reach(Metres span, bool by_merit) {
  return by_merit ? 2 * (kRoundsByMerit + kRoundsByStanding) * span : thinning_reach(span);
}

/// The rows kept, ascending: no two are rivals. It works in rounds, as `thin_by_rank` does, and all that those decide
/// is what taking the points one by one would decide.
///
/// Merit that rises steadily across the land makes chains of rivals that no number of rounds would settle. So after the
/// rounds by merit, those still undecided are ranked by their standing: the share of their undecided rivals that come
/// before them. That still favours a tree among grass, but has no trend.
Rows prune_rivals(const Points& points, const Rivalry& rivalry, const Precedence& precedence);

}  // namespace croft
