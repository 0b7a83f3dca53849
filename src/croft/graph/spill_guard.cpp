#include "croft/graph/spill_guard.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace croft {

SpillGuard::SpillGuard(const Setup& setup, Layout& output, Writes writes)
    : writes_(writes), limit_(setup[kMaxSpill]), place_(setup.place(kMaxSpill)) {
  Spill& spill = output.spill;
  if (writes.moves) {
    spill.move_by(Region{}.grown(limit_));
  }
  // A later spawn replaces the local bounds and keeps the scale, so each needs a limit of its own.
  if (writes.bounds) {
    spill.radius = limit_;
  }
  if (writes.scales) {
    spill.scale = limit_;
  }
}

void SpillGuard::check(const Points& before, const Points& after) const {
  if (!writes_.moves && !writes_.scales && !writes_.bounds) {
    return;
  }
  double needed = 0;
  for (std::size_t row = 0; row < after.size; ++row) {
    if (writes_.moves) {
      const Vec3 moved = after.position(row) - before.position(row);
      needed = std::max({needed, std::abs(moved.x), std::abs(moved.y)});
    }
    if (writes_.scales) {
      const Vec3 scale = after.scale(row);
      needed = std::max({needed, std::abs(scale.x), std::abs(scale.y), std::abs(scale.z)});
    }
    if (writes_.bounds) {
      needed = std::max(needed, radius_of(after.bounds(row)));
    }
  }
  // A move of exactly the limit may round to a little more, which the engine's own slack covers.
  if (needed > limit_ + 1e-6) {
    const std::string remedy =
        needed > kMaxSpill.options.max
            ? fmt::format("{:.3g} is more than any node may spill, so correct the expression", needed)
            : fmt::format("set max_spill = {} or more", std::ceil(needed));
    throw Error(place_, fmt::format("it spills further than its max_spill of {}; {}", limit_, remedy));
  }
}

}  // namespace croft
