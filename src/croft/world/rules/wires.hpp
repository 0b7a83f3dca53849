#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "croft/world/edits/written_world.hpp"

// Following the wires of a world's own graph, as it is written.

namespace croft {

/// The plain wire that a setting is, or null.
const Mention* wire_at(const WrittenNode& node, const std::string& key);
/// The node that it comes from, or null.
const WrittenNode* source_at(const WrittenWorld& world, const WrittenNode& node, const std::string& key);
/// Whether it is a standard node of that type, or a use of such a subgraph.
bool has_type(const WrittenNode* node, std::string_view type);
/// The first, or null.
const WrittenNode* find_type(const WrittenWorld& world, std::string_view type);
std::vector<const WrittenNode*> readers_of(const WrittenWorld& world, const std::string& name);
/// Whether the subgraph that it uses, or any within, has an output node.
bool builds_things(const WrittenWorld& world, const WrittenNode& node);

Setting wire_from(const std::string& node, std::string_view output = "");
inline Setting wire_from(const Mention& wire) { return wire_from(wire.name, wire.member); }

}  // namespace croft
