#pragma once

#include <array>
#include <optional>
#include <vector>

#include "croft/graph/expression/program.hpp"

namespace croft::expression {

/// A program in parts that together give the same bits. On a lattice, what follows from x alone is then worked out once
/// for each column of samples, and what follows from y alone once for each row.
struct Hoisted {
  /// Each has one input, its axis.
  std::array<Program, 2> along;
  /// For each result of those, the input of `rest` that it is.
  std::array<std::vector<std::size_t>, 2> places;
  /// Its inputs are the original's, and then those results. It does not read the axes themselves.
  Program rest;
};

/// `axes` says which inputs are x and y.
Hoisted hoist(const Program& program, std::array<std::optional<std::size_t>, 2> axes);

}  // namespace croft::expression
