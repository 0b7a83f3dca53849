#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "croft/data/curve.hpp"
#include "croft/world/edits/written_world.hpp"

namespace croft::drawing {

/// A file of the world's folder `curves`, or a `curve` node of its own graph.
struct DrawnCurve {
  /// The file's name without its ending, or `@` and the node's name.
  std::string name;
  std::filesystem::path file;
  /// To its keys, in that file.
  TomlPath path;
  Setting keys;
  Curve shape;

  bool is_node() const { return !path.empty(); }
  /// As they are written.
  const std::vector<Setting>& points() const { return keys.find("through")->items; }
  std::vector<std::string> tags() const;
  /// For each written point, its vertex in the first path; or nothing if it is no control point, as a repeat is not.
  std::vector<std::optional<std::size_t>> control_vertices() const;
};

std::filesystem::path curve_file(const WrittenWorld& world, const std::string& name);

/// All but those that have a problem, or that depend on parameters.
std::vector<DrawnCurve> drawn_curves(const WrittenWorld& world);
/// Throws an Error with its problem, or if there is none of that name.
DrawnCurve drawn_curve(const WrittenWorld& world, const std::string& name);

}  // namespace croft::drawing
