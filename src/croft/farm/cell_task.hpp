#pragma once

#include "croft/farm/store.hpp"

namespace croft::farm {

struct SquareState {
  /// Changes if any of its cells may have.
  Signature key;
  bool is_stored = false;
};

/// Of each of the plan's squares, by rows from the south. It evaluates what is made once, and no cell.
std::vector<SquareState> square_states(const FarmPlan& plan, const Store& store, World& world);

/// Puts the cells of some of the plan's squares in the store, unless they are there. `check` is called before anything
/// is filed under a key, and may throw.
Receipt build_squares(const FarmPlan& plan, const Store& store, World& world, const Window& squares,
                      const std::function<void()>& check);

}  // namespace croft::farm
