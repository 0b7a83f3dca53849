#include "croft/algorithms/points/thinning.hpp"

#include <algorithm>
#include <cassert>

#include "croft/algorithms/points/neighbourhoods.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "croft/algorithms/points/thinning.cpp"
#include <hwy/foreach_target.h>

#include "croft/core/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace croft::HWY_NAMESPACE {
namespace {

using Ranks = hn::RebindToSigned<Words>;

// A decided point is moved here, where it is near nothing.
constexpr double kDecided = kInfinity;

// The points in cell order. A place is an index into that order.
class Contest {
 public:
  Contest(const Neighbourhoods& sorted, std::span<const double> x, std::span<const double> y,
          std::span<const std::uint64_t> ranks, Metres min_distance)
      : around_(sorted.around.data()),
        x_(x.size() + hn::Lanes(Doubles())),
        y_(x_.size()),
        ranks_(x_.size()),
        limit_(min_distance * min_distance) {
    for (std::size_t place = 0; place < x_.size(); ++place) {
      // Past the end, a vector's worth of decided points.
      const std::uint32_t row = sorted.rows[std::min(place, x.size() - 1)];
      x_[place] = place < x.size() ? x[row] : kDecided;
      y_[place] = y[row];
      // Signed, in the same order, since more processors compare those in one step.
      ranks_[place] = static_cast<std::int64_t>(ranks[row] ^ (1ULL << 63));
    }
  }

  bool is_live(std::uint32_t place) const { return x_[place] != kDecided; }

  // Of the live places, in order, those with no live point of lower rank too near.
  Rows winners(std::span<const std::uint32_t> live) const {
    constexpr std::size_t kCrowd = 8;
    Rows winners(live.size());
    std::size_t count = 0;
    for (std::size_t at = 0; at < live.size();) {
      const std::uint32_t cell_end = around_[live[at]].cell_end;
      if (at + kCrowd < live.size() && live[at + kCrowd] < cell_end) {
        const std::size_t size = std::lower_bound(live.begin() + at, live.end(), cell_end) - (live.begin() + at);
        count += winners_in_crowd(live.subspan(at, size), winners.data() + count);
        at += size;
      } else {
        winners[count] = live[at];
        count += is_unbeaten(live[at++]) ? 1 : 0;
      }
    }
    winners.shorten(count);
    return winners;
  }

  // The winner itself too.
  void decide_near(std::uint32_t winner) {
    double* xs = x_.data();
    for_vectors_around(winner, [&](std::size_t at, DoubleLanes x, hn::Mask<Doubles> near) HWY_ATTR {
      hn::StoreU(hn::IfThenElse(near, hn::Set(Doubles(), kDecided), x), Doubles(), xs + at);
    });
  }

 private:
  // Calls `body(at, x, near)` for vectors that cover a place's runs. Lanes past a run's end hold other points, whose
  // distances are just as true. So all three runs share one loop, which is mispredicted once instead of three times.
  template <class Body>
  HWY_INLINE void for_vectors_around(std::uint32_t place, const Body& body) const {
    const double* xs = x_.data();
    const double* ys = y_.data();
    const DoubleLanes own_x = hn::Set(Doubles(), xs[place]);
    const DoubleLanes own_y = hn::Set(Doubles(), ys[place]);
    const DoubleLanes limit = hn::Set(Doubles(), limit_);
    const auto runs = around_[place].runs;
    const std::size_t longest =
        std::max({runs[0].end - runs[0].begin, runs[1].end - runs[1].begin, runs[2].end - runs[2].begin});
    for (std::size_t offset = 0; offset < longest; offset += hn::Lanes(Doubles())) {
#pragma GCC unroll 3
      for (const Neighbourhoods::Run run : runs) {
        const std::size_t at = std::min<std::size_t>(run.begin + offset, run.end);
        const DoubleLanes x = hn::LoadU(Doubles(), xs + at);
        const DoubleLanes dx = x - own_x;
        const DoubleLanes dy = hn::LoadU(Doubles(), ys + at) - own_y;
        body(at, x, dx * dx + dy * dy < limit);
      }
    }
  }

  HWY_INLINE bool is_unbeaten(std::uint32_t place) const {
    const std::int64_t* ranks = ranks_.data();
    const auto own = hn::Set(Ranks(), ranks[place]);
    auto beaten = own < own;
    for_vectors_around(place, [&](std::size_t at, DoubleLanes, hn::Mask<Doubles> near) HWY_ATTR {
      beaten = hn::Or(beaten, hn::And(hn::RebindMask(Ranks(), near), hn::LoadU(Ranks(), ranks + at) < own));
    });
    return hn::AllFalse(Ranks(), beaten);
  }

  // The lowest rank in a cell beats all that are near it, and so on among the rest. Few points fit in a cell without
  // being near, so few have to look around, and time stays linear.
  std::size_t winners_in_crowd(std::span<const std::uint32_t> crowd, std::uint32_t* winners) const {
    Rows open(crowd.size());
    std::ranges::copy(crowd, open.begin());
    std::size_t count = 0;
    while (!open.empty()) {
      std::uint32_t best = open[0];
      for (const std::uint32_t place : open) {
        best = ranks_[place] < ranks_[best] ? place : best;
      }
      winners[count] = best;
      count += is_unbeaten(best) ? 1 : 0;
      std::size_t left = 0;
      for (const std::uint32_t place : open) {
        const Vec2 apart{x_[place] - x_[best], y_[place] - y_[best]};
        open[left] = place;
        left += dot(apart, apart) < limit_ ? 0 : 1;
      }
      open.shorten(left);
    }
    return count;
  }

  const Neighbourhoods::Around* around_;
  Buffer<double> x_, y_;
  Buffer<std::int64_t> ranks_;
  double limit_;
};

Thinned thin_in_rounds(std::span<const double> x, std::span<const double> y, std::span<const std::uint64_t> ranks,
                       Metres min_distance, int rounds) {
  const Neighbourhoods sorted = find_neighbourhoods(x, y, min_distance);
  Contest contest(sorted, x, y, ranks, min_distance);
  Buffer<std::uint8_t> kept(x.size());
  std::ranges::fill(kept, 0);
  Rows live = rows_where(x.size(), [](std::uint32_t) { return true; });
  for (int round = 0; round < rounds; ++round) {
    for (const std::uint32_t winner : contest.winners(live)) {
      kept[sorted.rows[winner]] = 1;
      contest.decide_near(winner);
    }
    std::size_t left = 0;
    for (const std::uint32_t place : live) {
      live[left] = place;
      left += contest.is_live(place) ? 1 : 0;
    }
    live.shorten(left);
  }
  std::ranges::transform(live, live.begin(), [&](std::uint32_t place) { return sorted.rows[place]; });
  std::ranges::sort(live);
  return {rows_where(x.size(), [&](std::uint32_t row) { return kept[row] != 0; }), live};
}

}  // namespace
}  // namespace croft::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace croft {

HWY_EXPORT(thin_in_rounds);

Thinned thin_for_rounds(std::span<const double> x, std::span<const double> y, std::span<const std::uint64_t> ranks,
                        Metres min_distance, int rounds) {
  assert(y.size() == x.size() && ranks.size() == x.size() && min_distance >= 0);
  if (x.empty() || min_distance * min_distance == 0) {
    return {rows_where(x.size(), [](std::uint32_t) { return true; }), {}};
  }
  return HWY_DYNAMIC_DISPATCH(thin_in_rounds)(x, y, ranks, min_distance, rounds);
}

Rows thin_by_rank(std::span<const double> x, std::span<const double> y, std::span<const std::uint64_t> ranks,
                  Metres min_distance) {
  return thin_for_rounds(x, y, ranks, min_distance, kThinningRounds).kept;
}

}  // namespace croft
#endif
