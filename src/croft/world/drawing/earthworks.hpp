#pragma once

#include <string>

#include "croft/world/drawing/rule_writer.hpp"

// The rules for roads, rivers and clearings. All that read the terrain's heights come to read the carved ones. Rivers
// are carved last, so that roads bridge them.

namespace croft::drawing {

/// The preset whose mask keeps plants off all three.
inline constexpr const char* kOpenGround = "open_ground";

void add_road_rules(RuleWriter& rules);
void add_river_rules(RuleWriter& rules);
/// Adds a node of that preset unless there is one, and multiplies it into the mask of all that plants. Returns its
/// name.
std::string add_open_ground(RuleWriter& rules);
/// Keeps plants off the curves with that tag, from edge to edge.
void clear_ways(RuleWriter& rules, const std::string& tag);

}  // namespace croft::drawing
