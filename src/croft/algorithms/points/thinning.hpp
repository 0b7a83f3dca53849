#pragma once

#include <cstdint>
#include <span>

#include "croft/core/vectors.hpp"
#include "croft/data/column.hpp"

namespace croft {

/// Enough to keep over 99% of what greedy thinning keeps, which has no finite reach.
constexpr int kThinningRounds = 4;

/// A point's fate depends on nothing further away.
constexpr Metres thinning_reach(Metres min_distance) { return (2 * kThinningRounds - 1) * min_distance; }

/// The rows kept, ascending: no two are closer in plan than `min_distance`. Ranks must be distinct.
///
/// In each round, a live point whose rank is the lowest among the live ones closer than that is kept, and kills those.
/// Points still undecided after the last round are dropped. The order of the input does not matter, and time grows with
/// the number of points, however they crowd.
Rows thin_by_rank(std::span<const double> x, std::span<const double> y, std::span<const std::uint64_t> ranks,
                  Metres min_distance);

/// Each list of rows is ascending.
struct Thinned {
  Rows kept, undecided;
};

/// The same for any number of rounds.
Thinned thin_for_rounds(std::span<const double> x, std::span<const double> y, std::span<const std::uint64_t> ranks,
                        Metres min_distance, int rounds);

}  // namespace croft
