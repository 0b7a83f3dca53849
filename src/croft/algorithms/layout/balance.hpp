#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "croft/algorithms/layout/circles.hpp"

namespace croft {

/// How things pull on a reference point, after Anastasia Opara's talk on PICA PICA (CEDEC 2018).
struct BalanceLaw {
  Vec2 center;
  double exponent = 0.5;

  /// Of a weight of 1: (p - c) / |p - c|^k. Within a metre of the centre it falls evenly to nothing.
  Vec2 pull(Vec2 place) const;
};

/// A place where the middle of a circle may go.
struct BalanceSite {
  Vec2 place;
  /// The largest radius that the floor leaves room for.
  Metres room = kInfinity;
  std::uint32_t group = 0;
};

struct BalanceKind {
  double weight = 1;
  Metres radius = 0;
  std::size_t count = 0;
  /// It goes only to the sites of that group.
  std::uint32_t group = 0;
};

struct BalancePlacing {
  std::uint32_t site = 0, kind = 0;
  /// Whether it was chosen to answer those before it, and not at random.
  bool answers = false;
};

struct BalanceTask {
  BalanceLaw law;
  /// Of what is there already.
  Vec2 pull;
  /// In a random order, which also breaks ties.
  std::span<const BalanceSite> sites;
  std::span<const BalanceKind> kinds;
  Metres gap = 0;
  std::function<void()> check_cancelled = [] {};
};

/// Places as many as fit of each kind, in turns. The largest that is left goes to the next free site. Then, of all free
/// sites on the other side with all kinds that are left, the pair that leaves the least pull answers it. The last few
/// all answer. Each circle is added to `taken`.
///
/// The answer is that of trying every pair, but is found as the nearest neighbour of -pull / weight among the sites'
/// own pulls, in about logarithmic time.
std::vector<BalancePlacing> place_in_balance(const BalanceTask& task, CircleSet& taken);

}  // namespace croft
