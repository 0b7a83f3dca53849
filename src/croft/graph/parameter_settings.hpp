#pragma once

#include <map>
#include <string>
#include <vector>

#include "croft/core/vectors.hpp"
#include "croft/graph/setting.hpp"

namespace croft {

using Parameters = std::map<std::string, Setting, std::less<>>;

/// An entry of `[params]`.
struct ParameterDeclaration {
  std::string name;
  Setting initial;
  Range limits{-kInfinity, kInfinity};
  std::string doc;

  /// Throws an Error, with no place, unless the value has the form of the default and is within the limits.
  void check(const Setting& value) const;
  void check_limits(const Setting& value) const;
};

std::vector<ParameterDeclaration> read_parameters(const Setting& table, std::vector<Diagnostic>& problems);

/// The defaults, and over them the `assignments`, each "NAME=VALUE" as on the command line.
Parameters parameter_values(const std::vector<ParameterDeclaration>& declared,
                            const std::vector<std::string>& assignments, std::vector<Diagnostic>& problems);

}  // namespace croft
