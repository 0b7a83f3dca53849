#pragma once

#include <span>
#include <string>
#include <vector>

#include "croft/graph/built_ins.hpp"
#include "croft/graph/node.hpp"

namespace croft::nodes {

/// An expression for an attribute or a built-in column.
struct Assignment {
  std::string name;
  const BuiltIn* built_in = nullptr;
  Formula formula;
};

/// Compiles a map of them over `subject`, and declares their attributes on `output`.
std::vector<Assignment> assignments_for(Setup& setup, const Setting& values, const Layout& subject, Layout& output);

/// Writes to `points` what each gives for the same rows of `before`. Errors are placed at `place`.
void assign(std::span<const Assignment> assignments, const Points& before, Points& points, Run& run,
            const Location& place);

}  // namespace croft::nodes
