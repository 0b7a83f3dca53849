#pragma once

#include "croft/world/rules/rule_writer.hpp"

// The rules for roads, rivers and clearings. All that read the terrain's heights come to read the carved ones. Rivers
// are carved last, so that roads bridge them.

namespace croft::drawing {

void add_road_rules(RuleWriter& rules);
void add_river_rules(RuleWriter& rules);

}  // namespace croft::drawing
