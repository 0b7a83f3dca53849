#include "croft/algorithms/points/pruning.hpp"

#include <algorithm>
#include <limits>
#include <numeric>
#include <utility>

#include "croft/algorithms/points/neighbourhoods.hpp"

namespace croft {
namespace {

// The two contests below are among some of the points, listed best first. A rank is a place in that list.

class DistanceContest {
 public:
  DistanceContest(const Points& points, const Rows& ranked, const Rivalry& rivalry)
      : x_(points[Field::x].subset(ranked).expanded(ranked.size())),
        y_(points[Field::y].subset(ranked).expanded(ranked.size())),
        min_distance_(rivalry.min_distance.value_or(0)) {}

  Thinned play(int rounds) const {
    Buffer<std::uint64_t> ranks(x_.values().size());
    std::iota(ranks.begin(), ranks.end(), 0);
    return thin_for_rounds(x_.values(), y_.values(), ranks, min_distance_, rounds);
  }

  template <class See>
  void for_rival_pairs(const See& see) const {
    for_close_pairs(x_.values(), y_.values(), min_distance_,
                    [&](std::uint32_t own, std::uint32_t other, Vec2 /*apart*/) { see(own, other); });
  }

 private:
  Numbers x_, y_;
  Metres min_distance_;
};

class BoundsContest {
 public:
  BoundsContest(const Points& points, const Rows& ranked, const Rivalry& rivalry)
      : measure_(rivalry.measure), ids_(points.ids.subset(ranked)), boxes_(ranked.size()), hulls_(ranked.size()) {
    for (std::size_t rank = 0; rank < ranked.size(); ++rank) {
      boxes_[rank] = TurnedBox::of(points, ranked[rank]);
      hulls_[rank] = boxes_[rank].hull(measure_);
    }
  }

  Thinned play(int rounds) const {
    const SpaceTree tree(hulls_);
    std::vector<std::uint64_t> ranks(hulls_.size());
    std::iota(ranks.begin(), ranks.end(), 0);
    std::vector<bool> kept(ranks.size());
    for (int round = 0; round < rounds; ++round) {
      const std::vector<std::uint64_t> best = tree.least_in_nodes(ranks);
      std::vector<std::uint64_t> next = ranks;
      // Neighbours one after another, who find the same nodes in the processor's cache.
      for (const std::uint32_t own : tree.rows()) {
        // Shows the rivals that were undecided when the round began, and whose rank is below a limit.
        const auto search = [&](std::uint64_t limit, const auto& stops) {
          return tree.search(
              [&](std::uint32_t node) { return best[node] < limit && touch(tree.nodes()[node].box, hulls_[own]); },
              [&](std::uint32_t other) { return ranks[other] < limit && clash(own, other) && stops(other); });
        };
        if (next[own] != kOut && !search(own, [](std::uint32_t /*other*/) { return true; })) {
          kept[own] = true;
          next[own] = kOut;
          search(kOut, [&](std::uint32_t other) {
            next[other] = kOut;
            return false;
          });
        }
      }
      ranks = std::move(next);
    }
    return {rows_where(ranks.size(), [&](std::size_t rank) -> bool { return kept[rank]; }),
            rows_where(ranks.size(), [&](std::size_t rank) { return ranks[rank] != kOut; })};
  }

  template <class See>
  void for_rival_pairs(const See& see) const {
    const SpaceTree tree(hulls_);
    for (const std::uint32_t own : tree.rows()) {
      tree.search_near(hulls_[own], [&](std::uint32_t other) {
        if (clash(own, other)) {
          see(own, other);
        }
        return false;
      });
    }
  }

 private:
  // The rank of a point that has been decided.
  static constexpr std::uint64_t kOut = std::numeric_limits<std::uint64_t>::max();

  bool clash(std::uint32_t a, std::uint32_t b) const {
    if (a == b || !touch(hulls_[a], hulls_[b])) {
      return false;
    }
    // Always the same way round, so that rounding cannot make a rival of one of them alone.
    const auto [first, second] = ids_[a] < ids_[b] ? std::pair(a, b) : std::pair(b, a);
    return depth_in(boxes_[first], boxes_[second], measure_) >= 0;
  }

  Measure measure_;
  Ids ids_;
  std::vector<TurnedBox> boxes_;
  std::vector<Box> hulls_;
};

Rows best_first(const Rows& rows, const Precedence& precedence) {
  // With the first merit and the lot at hand, few comparisons need to look elsewhere.
  struct Entrant {
    double merit;
    std::uint64_t lot;
    std::uint32_t row;
  };
  std::vector<Entrant> entrants;
  entrants.reserve(rows.size());
  for (const std::uint32_t row : rows) {
    entrants.push_back({precedence.merits.empty() ? 0 : precedence.merits[0][row], precedence.lots[row], row});
  }
  std::ranges::sort(entrants, [&](const Entrant& a, const Entrant& b) {
    if (a.merit != b.merit) {
      return a.merit > b.merit;
    }
    for (std::size_t later = 1; later < precedence.merits.size(); ++later) {
      if (const Numbers& merit = precedence.merits[later]; merit[a.row] != merit[b.row]) {
        return merit[a.row] > merit[b.row];
      }
    }
    return a.lot < b.lot;
  });
  Rows ranked(rows.size());
  std::ranges::transform(entrants, ranked.begin(), &Entrant::row);
  return ranked;
}

// For each row, the share of its rivals that it comes before.
template <class Contest>
Numbers standings(const Points& points, const Rows& ranked, const Rivalry& rivalry) {
  std::vector<std::uint32_t> rivals(ranked.size());
  std::vector<std::uint32_t> ahead(ranked.size());
  Contest(points, ranked, rivalry).for_rival_pairs([&](std::uint32_t own, std::uint32_t other) {
    ++rivals[own];
    ahead[own] += other < own ? 1 : 0;
  });
  Buffer<double> shares(points.size, 0.0);
  for (std::size_t rank = 0; rank < ranked.size(); ++rank) {
    shares[ranked[rank]] = 1 - static_cast<double>(ahead[rank]) / std::max(rivals[rank], 1U);
  }
  return shares;
}

template <class Contest>
Rows prune_in(const Points& points, const Rivalry& rivalry, const Precedence& precedence) {
  Rows ranked = best_first(rows_where(points.size, [](std::size_t /*row*/) { return true; }), precedence);
  std::vector<bool> kept(points.size);
  const auto play = [&](int rounds) {
    Thinned result = Contest(points, ranked, rivalry).play(rounds);
    for (const std::uint32_t rank : result.kept) {
      kept[ranked[rank]] = true;
    }
    std::ranges::transform(result.undecided, result.undecided.begin(),
                           [&](std::uint32_t rank) { return ranked[rank]; });
    ranked = result.undecided;
  };
  play(precedence.merits.empty() ? kThinningRounds : kRoundsByMerit);
  if (!precedence.merits.empty() && !ranked.empty()) {
    ranked = best_first(ranked, {{standings<Contest>(points, ranked, rivalry)}, precedence.lots});
    play(kRoundsByStanding);
  }
  return rows_where(points.size, [&](std::size_t row) -> bool { return kept[row]; });
}

}  // namespace

Rows prune_rivals(const Points& points, const Rivalry& rivalry, const Precedence& precedence) {
  if (!rivalry.min_distance) {
    return prune_in<BoundsContest>(points, rivalry, precedence);
  }
  if (precedence.merits.empty()) {
    return thin_by_rank(points.expanded(Field::x).values(), points.expanded(Field::y).values(), precedence.lots,
                        *rivalry.min_distance);
  }
  return prune_in<DistanceContest>(points, rivalry, precedence);
}

}  // namespace croft
