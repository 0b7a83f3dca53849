#pragma once

#include <array>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "croft/data/attributes.hpp"
#include "croft/graph/expression/program.hpp"

namespace croft::expression {

/// A typed value in a program being built.
struct Term {
  ValueType type = ValueType::number;
  std::array<Scalar, 4> parts{};
};

/// Applies a function or an operator. Throws an Error if there is none of that name, or none for those arguments.
Term call(ProgramBuilder& builder, std::string_view name, std::span<const Term> arguments);

/// The names of all functions, without the operators.
std::vector<std::string> function_names();

}  // namespace croft::expression
