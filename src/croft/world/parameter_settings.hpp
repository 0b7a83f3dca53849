#pragma once

#include <string>
#include <vector>

#include "croft/graph/graph.hpp"

namespace croft {

/// An entry of `[params]`.
struct ParameterDeclaration {
  std::string name;
  Setting initial;
  Range limits{-kInfinity, kInfinity};

  /// Throws an Error, with no place, unless the value has the form of the default and is within the limits.
  void check(const Setting& value) const;
};

std::vector<ParameterDeclaration> read_parameters(const Setting& table, std::vector<Diagnostic>& problems);

/// The defaults, and over them the `assignments`, each "NAME=VALUE" as on the command line.
Parameters parameter_values(const std::vector<ParameterDeclaration>& declared,
                            const std::vector<std::string>& assignments, std::vector<Diagnostic>& problems);

}  // namespace croft
