#pragma once

#include <string>
#include <vector>

#include "croft/world/drawing/curve_edits.hpp"

namespace croft::drawing {

/// What a curve may be. It is a tag, which a `curve_files` node takes.
struct CurveKind {
  std::string name;
  std::string doc;
  /// What a new curve of that kind starts with.
  Metres width = 0;
  bool smooth = false;
  /// Whether its heights come from the ground alone.
  bool is_grounded = false;
};

/// Roads, rivers and clearings; the presets and subgraphs that take curves; and the tags that the world has rules for.
std::vector<CurveKind> curve_kinds(const WrittenWorld& world);

/// The `curve_files` nodes that give the curves with that tag to their rules.
std::vector<const WrittenNode*> takers_of_tag(const WrittenWorld& world, const std::string& tag);

// These add the kind's rules if the world has none. The empty kind is a bare curve.

/// With no name, it is given one. Its tags, its width and whether it is smooth come from the kind.
Made draw_curve(const WrittenWorld& world, NewCurve curve, const std::string& kind);
/// In place of the kinds that it has. One with no width gets the kind's.
FileView set_curve_kind(const WrittenWorld& world, const DrawnCurve& curve, const std::string& kind);

}  // namespace croft::drawing
