#pragma once

#include <functional>
#include <string>
#include <vector>

#include "croft/world/rules/rule_writer.hpp"

// What is drawn by hand takes the ground from plants, whichever of the two came first. Roads, rivers, clearings and
// buildings do so through one mask, and painted layers through their group.

namespace croft {

/// The preset that makes that mask.
inline constexpr const char* kOpenGround = "open_ground";
/// The group of the layers that the editor adds.
inline constexpr const char* kCoverGroup = "cover";

/// The input through which it can be kept off a place; empty if it plants nothing.
std::string planting_mask_of(const WrittenWorld& world, const WrittenNode& node);

/// Multiplies an expression into the masks of the chosen nodes that plant, unless `source` is made from them.
void mask_plants(RuleWriter& rules, const std::string& source, const std::string& factor,
                 const std::function<bool(const WrittenWorld&, const WrittenNode&)>& is_chosen);
/// Takes it out again.
void unmask_plants(Draft& draft, const WrittenWorld& world, const std::string& factor);

/// Adds a node of that preset unless there is one, and masks all that plants by it. Returns its name.
std::string add_open_ground(RuleWriter& rules);
/// Keeps plants off the curves with that tag, from edge to edge.
void clear_ways(RuleWriter& rules, const std::string& tag);

/// The first node of that type whose layers go to that input, or null.
const WrittenNode* find_network(const WrittenWorld& world, std::string_view type, std::string_view input);
/// Readies the world for one more, and returns the settings that make a node one.
std::vector<Setting> prepare_network(RuleWriter& rules, const std::string& input);

}  // namespace croft
