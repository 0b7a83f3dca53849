#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "croft/graph/expression/program.hpp"

namespace croft::expression {

struct Outcome {
  /// A column for each of the program's results, free of NaN, infinity and -0.
  std::vector<Numbers> columns;
  /// Whether a result was NaN or infinite somewhere, and so became 0.
  bool repaired = false;
};

/// Runs each instruction over a few hundred rows at a time, in vectors.
Outcome execute(const Program& program, std::span<const Numbers> inputs, std::size_t rows);

/// The same, for results that another program will go on from: NaN, infinity and -0 stay as they are.
std::vector<Buffer<double>> execute_partly(const Program& program, std::span<const Numbers> inputs, std::size_t rows);

/// One operation on one row, with the same bits as `execute`.
double compute(Op op, double a, double b, double c);

}  // namespace croft::expression
