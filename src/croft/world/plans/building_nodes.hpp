#pragma once

#include <filesystem>
#include <string>

#include "croft/world/plans/written_plan.hpp"

// A drawn building is a `curve_files` node and a `walls` node. All of a world's share an output, and the nodes that
// level the ground under them and keep plants off it.

namespace croft::plans {

struct BuildingStyle {
  Metres thickness = 0.3, height = 3;
  bool has_roof = true;
};

struct NewBuilding {
  FileView files;
  std::string name;
  /// For its curves. The world cannot be built until there is one.
  std::filesystem::path folder;
};

NewBuilding add_building(const WrittenWorld& world, const BuildingStyle& style);
/// Gives a folder of curves to a building that has only `curve` nodes.
NewBuilding add_folder_to(const WrittenWorld& world, const WrittenBuilding& building);
/// With its curves, and with the shared nodes if it was the last.
FileView delete_building(const WrittenWorld& world, const WrittenBuilding& building);

/// Whether anything reads its `ceilings`.
bool has_roof(const WrittenWorld& world, const WrittenBuilding& building);
FileView set_roof(const WrittenWorld& world, const WrittenBuilding& building, bool on);

/// To an input that has none, one or a list.
void append_wires(Draft& draft, const WrittenNode& node, const std::string& key, const std::vector<std::string>& wires);

}  // namespace croft::plans
