#pragma once

#include <optional>
#include <string>

#include "croft/graph/pins.hpp"

namespace croft {

/// Throws an Error, at the setting's place, unless it has the parameter's form and is within its limits.
void check_parameter(const Pin& pin, const Setting& setting);

/// What holds when the parameter is left out, if it has an initial value.
std::optional<Setting> initial_setting(const Pin& pin);

/// The form that a parameter takes, in words: "a whole number", "[low, high]".
std::string parameter_form(const Pin& pin);

/// The kinds that a wire pin carries, in words: "points or raster".
std::string wire_form(const Pin& pin);

/// Whether its texts are expressions for one value, to be worked out before the node is planned.
bool holds_numbers(ParamKind kind);

/// With "/" for Windows's separators, also where TOML has taken one for an escape, as in "maps\terrain.png".
std::string portable_path(std::string_view written);

/// The value of a setting that has passed `check_parameter`.
template <class T>
T parameter_value(const Setting& setting);

/// Checks and reads a setting that is not a node's.
template <class T>
T read_setting(const Param<T>& pin, const Setting& setting) {
  check_parameter(pin, setting);
  return parameter_value<T>(setting);
}

}  // namespace croft
