#pragma once

#include <functional>
#include <set>
#include <string>
#include <string_view>

#include "croft/world/edits/written_world.hpp"

namespace croft {

/// Throws an Error unless it can stand in a wire, a seed, a node's path and the name of a file.
void check_new_name(std::string_view name);
/// Also if the graph has that id already.
void check_free_name(const WrittenGraph& graph, const std::string& name, std::string_view id_start = "");

/// `wanted`, or else the first of `wanted_2`, `wanted_3` and so on that is not taken.
std::string free_name(std::string_view wanted, const std::function<bool(const std::string&)>& is_taken);
/// With `_` for all that an expression would need backquotes for.
std::string simple_name(std::string_view name);
/// Whether a subgraph's input or parameter would clash with a key that every node takes.
bool is_reserved_key(std::string_view name);

/// Whether it is a use of a subgraph whose nodes draw as if they stood outside.
bool is_see_through(const WrittenNode& node);
/// The texts from which a node, or those that are seen through it, take their salts. Two nodes with one salt draw the
/// same numbers and give the same ids.
std::set<std::string> salts_of(const WrittenWorld& world, const WrittenNode& node);
std::set<std::string> salts_in(const WrittenWorld& world, const WrittenGraph& graph);
/// Those, the ids of its nodes, and the names of the missing nodes that its wires come from.
std::set<std::string> names_in_use(const WrittenWorld& world, const WrittenGraph& graph);

}  // namespace croft
