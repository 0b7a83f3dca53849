#include "croft/algorithms/points/pruning.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace croft {
namespace {

using RowList = std::vector<std::uint32_t>;

// The room that each point claims.
class Claims {
 public:
  Claims(const Points& points, const Rivalry& rivalry) : rivalry_(rivalry), ids_(points.ids) {
    hulls_.reserve(points.size);
    if (rivalry.min_distance) {
      places_ = measured_places(points, Measure::in_plan);
      for (const Vec3 place : places_) {
        hulls_.push_back(grown({place, place}, *rivalry.min_distance / 2 + kOnFace));
      }
      return;
    }
    boxes_.reserve(points.size);
    for (std::size_t row = 0; row < points.size; ++row) {
      hulls_.push_back(boxes_.emplace_back(TurnedBox::of(points, row)).hull(rivalry.measure));
    }
  }

  const Box& hull(std::uint32_t row) const { return hulls_[row]; }
  bool clash(std::uint32_t a, std::uint32_t b) const {
    if (rivalry_.min_distance) {
      const Vec3 apart = places_[a] - places_[b];
      return dot(apart, apart) < *rivalry_.min_distance * *rivalry_.min_distance;
    }
    // Always the same way round, so that rounding cannot make rivals of one of them alone.
    const auto [first, second] = ids_[a] < ids_[b] ? std::pair(a, b) : std::pair(b, a);
    return touch(hulls_[a], hulls_[b]) && depth_in(boxes_[first], boxes_[second], rivalry_.measure) >= 0;
  }

 private:
  Rivalry rivalry_;
  Ids ids_;
  std::vector<Vec3> places_;
  std::vector<TurnedBox> boxes_;
  std::vector<Box> hulls_;
};

// The undecided points, best first. A rank is a place in that list.
class Contenders {
 public:
  Contenders(const Claims& claims, RowList rows) : claims_(claims), rows_(std::move(rows)), tree_(hulls()) {}

  // Adds those whom no rival outranks to `kept`. Returns those who are neither they nor their rivals.
  RowList play_round(RowList& kept) const {
    std::vector<std::uint64_t> ranks(rows_.size());
    std::iota(ranks.begin(), ranks.end(), 0);
    const std::vector<std::uint64_t> best = tree_.least_in_nodes(ranks);
    std::vector<bool> decided(rows_.size());
    for (std::uint32_t own = 0; own < rows_.size(); ++own) {
      const auto may_beat = [&](std::uint32_t node) {
        return best[node] < own && touch(tree_.nodes()[node].box, claims_.hull(rows_[own]));
      };
      const auto beats = [&](std::uint32_t other) { return other < own && clash(own, other); };
      if (decided[own] || tree_.search(may_beat, beats)) {
        continue;
      }
      kept.push_back(rows_[own]);
      decided[own] = true;
      for_rivals(own, [&](std::uint32_t other) { decided[other] = true; });
    }
    RowList left;
    for (std::uint32_t rank = 0; rank < rows_.size(); ++rank) {
      if (!decided[rank]) {
        left.push_back(rows_[rank]);
      }
    }
    return left;
  }

  RowList by_standing(std::span<const std::uint64_t> lots) const {
    std::vector<double> shares(lots.size());
    for (std::uint32_t own = 0; own < rows_.size(); ++own) {
      double rivals = 0;
      double before = 0;
      for_rivals(own, [&](std::uint32_t other) {
        rivals += 1;
        before += other < own ? 1 : 0;
      });
      shares[rows_[own]] = before / std::max(rivals, 1.0);
    }
    RowList sorted = rows_;
    std::ranges::sort(sorted, {}, [&](std::uint32_t row) { return std::pair(shares[row], lots[row]); });
    return sorted;
  }

 private:
  std::vector<Box> hulls() const {
    std::vector<Box> boxes(rows_.size());
    std::ranges::transform(rows_, boxes.begin(), [&](std::uint32_t row) { return claims_.hull(row); });
    return boxes;
  }
  bool clash(std::uint32_t a, std::uint32_t b) const { return claims_.clash(rows_[a], rows_[b]); }

  template <class Visit>
  void for_rivals(std::uint32_t own, const Visit& visit) const {
    tree_.search_near(claims_.hull(rows_[own]), [&](std::uint32_t other) {
      if (other != own && clash(own, other)) {
        visit(other);
      }
      return false;
    });
  }

  const Claims& claims_;
  RowList rows_;
  SpaceTree tree_;
};

RowList in_order_of(const Precedence& precedence) {
  RowList rows(precedence.lots.size());
  std::iota(rows.begin(), rows.end(), 0);
  std::ranges::sort(rows, [&](std::uint32_t a, std::uint32_t b) {
    for (const Numbers& merit : precedence.merits) {
      if (merit[a] != merit[b]) {
        return merit[a] > merit[b];
      }
    }
    return precedence.lots[a] < precedence.lots[b];
  });
  return rows;
}

}  // namespace

Rows prune_rivals(const Points& points, const Rivalry& rivalry, const Precedence& precedence) {
  const Claims claims(points, rivalry);
  RowList undecided = in_order_of(precedence);
  RowList kept;
  const auto play = [&](int rounds) {
    for (int round = 0; round < rounds; ++round) {
      undecided = Contenders(claims, std::move(undecided)).play_round(kept);
    }
  };
  if (precedence.merits.empty()) {
    play(kThinningRounds);
  } else {
    play(kRoundsByMerit);
    undecided = Contenders(claims, std::move(undecided)).by_standing(precedence.lots);
    play(kRoundsByStanding);
  }
  std::ranges::sort(kept);
  return buffer_of<std::uint32_t>(kept);
}

}  // namespace croft
