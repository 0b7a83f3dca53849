#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "croft/graph/pins.hpp"

namespace croft {

struct NodeType;

/// "node" or "node.member", after the @.
struct WireName {
  std::string node;
  std::string member;

  static WireName from(std::string_view text);
};

/// The pin that a node's setting is for, or null. An input and a later parameter may share a name, as an area that is
/// curves or a rectangle does. Wires go to the input.
const Pin* pin_for(const NodeType& type, const Setting& setting);

/// Whether an input that takes a raster is given a number or an expression, and no plain wire.
bool is_raster_expression(const Pin& pin, const Setting& setting);

/// The wires that an input's setting lists. Throws an Error unless it is "@name" or a list of those.
std::vector<WireName> listed_wires(const Pin& pin, const Setting& setting);

/// What a text in a parameter's setting stands for.
enum class TextMeaning {
  plain,       ///< Itself.
  escaped,     ///< Itself without its first letter: "$$5" and "@@home".
  parameter,   ///< "$name", which may be of any form.
  expression,  ///< Anything else where a number belongs, and "@name" where a text does.
};

/// Whether it is a map, or a place's tags.
bool holds_named_values(const Pin& pin, const Setting& setting);

/// `in_map` tells a weight from a list's name, and a place's detail from its coordinate.
TextMeaning meaning_of(const Pin& pin, std::string_view text, bool in_map);

/// The nodes and the world's parameters that a setting names.
struct References {
  std::vector<std::string> nodes;
  std::vector<std::string> parameters;
};

/// Throws an Error if a wire or an expression in it is badly written.
References references_in(const Pin& pin, const Setting& setting);

}  // namespace croft
