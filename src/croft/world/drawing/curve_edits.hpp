#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "croft/world/drawing/drawn_curves.hpp"

// Each returns the world's files with the change, or throws an Error if the curve could then not be read. Places are
// kept to the millimetre, and one at height 0 is written in plan. A point that has no id, and is moved, is given the
// one that it was known by.

namespace croft::drawing {

struct NewCurve {
  std::string name;
  std::vector<Vec3> through;
  bool closed = false;
  bool smooth = false;
  Metres width = 0;
  std::vector<std::string> tags;
};

/// `wanted`, or a name like it that no curve has, as its name or as its id.
std::string free_curve_name(const WrittenWorld& world, const std::string& wanted);
/// It takes the place of any file of that name.
FileView write_curve(const WrittenWorld& world, const NewCurve& curve);
/// Its id stays, and so does all that is laid along it.
FileView rename_curve(const WrittenWorld& world, const DrawnCurve& curve, const std::string& name);
FileView delete_curve(const WrittenWorld& world, const DrawnCurve& curve);
/// `smooth` and `width` take the place of what single points say.
FileView set_curve_key(const WrittenWorld& world, const DrawnCurve& curve, const std::string& key,
                       const std::optional<Setting>& value);
FileView set_curve_tags(const WrittenWorld& world, const DrawnCurve& curve, const std::vector<std::string>& tags);

struct CurveMove {
  Vec2 by;
  /// Resizes it about the mean of its points, to this mean distance from there in plan.
  std::optional<Metres> radius;
};
FileView move_curve(const WrittenWorld& world, const DrawnCurve& curve, const CurveMove& move);

FileView move_curve_point(const WrittenWorld& world, const DrawnCurve& curve, std::size_t index, Vec3 at);
/// Before the point of that index, or last. It has the widths, roll and attributes that the curve had there.
FileView insert_curve_point(const WrittenWorld& world, const DrawnCurve& curve, std::size_t index, Vec3 at);
FileView delete_curve_point(const WrittenWorld& world, const DrawnCurve& curve, std::size_t index);
/// `corner` takes its tangents away, and `tangent` those of single sides.
FileView set_curve_point(const WrittenWorld& world, const DrawnCurve& curve, std::size_t index, const std::string& key,
                         const std::optional<Setting>& value);

/// [x, y], or [x, y, z].
Setting written_place(Vec3 at);

}  // namespace croft::drawing
