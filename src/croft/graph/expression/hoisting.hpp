#pragma once

#include <array>
#include <optional>

#include "croft/graph/expression/program.hpp"

namespace croft::expression {

/// A program in parts that together give the same bits. On a lattice, what follows from x alone is then worked out once
/// for each column of samples, and what follows from y alone once for each row.
struct Hoisted {
  /// Each has one input, its axis.
  std::array<Program, 2> along;
  /// Its inputs are the original's, then the results of the first of those, then those of the second. It does not read
  /// the axes themselves.
  Program rest;
};

/// `axes` says which inputs are x and y.
Hoisted hoist(const Program& program, std::array<std::optional<std::size_t>, 2> axes);

}  // namespace croft::expression
