#pragma once

#include <memory>
#include <vector>

#include "croft/algorithms/curves/area_index.hpp"
#include "croft/algorithms/curves/clipping.hpp"
#include "croft/algorithms/layout/cells.hpp"
#include "croft/data/point_rows.hpp"
#include "croft/graph/node.hpp"

/// What the nodes share that lay out each of some areas alone, and only when a build touches it.
namespace croft::nodes::layout_areas {

using ShapeInput = Input<Points, Raster, Curves>;

inline constexpr Input<Curves> kAreas{
    "area",
    "Closed curves that do not overlap. Each is laid out alone, at its lowest height.",
    {.otherwise = "the rectangle"}};
inline constexpr Param<Region> kRectangle{"area",
                                          "The one area, at a height of 0.",
                                          {.min = -1e8, .max = 1e8, .unit = "m", .otherwise = "the world's bounds"}};
inline constexpr ShapeInput kFloor{"floor", "The bounds of points, a mask, or closed curves."};
inline constexpr ShapeInput kOptionalFloor{"floor",
                                           "What nothing overhangs: the bounds of points, a mask, or closed curves.",
                                           {.otherwise = "all of the area"}};
inline constexpr ShapeInput kMask{
    "mask", "Where floor may lie: a mask, the bounds of points, or closed curves.", {.otherwise = "all of the area"}};
inline constexpr ShapeInput kAvoid{
    "avoid", "What is taken out of the floor, in the same forms.", {.otherwise = "nothing"}};
inline constexpr Param<double> kExponent{
    "exponent",
    "The k of the pull w (p - c) / |p - c|^k. At 0 it is a lever; at 1, distance does not count.",
    {.initial = 0.5, .min = 0, .max = 3}};

/// More than clipping moves the floor's edge by.
inline constexpr Metres kFloorSlack = 1e-4;

struct Area {
  Region bounds;
  Metres level = 0;
  /// Of its curve, or 0.
  std::uint64_t id = 0;
  std::vector<Loop> outline;

  /// The squares that lie in its bounds. Throws an Error if they are too many.
  Window cells(Metres grid) const;
  Random random(Random of_node) const { return {combine(of_node.key, id)}; }
  /// Those that lie in it, in order of id.
  Points points_on(Survey& survey, const Pin& input) const;
  /// What an input covers there. A mask counts from 0.5.
  std::vector<Loop> loops_on(Survey& survey, const Pin& input) const;
  /// What of it `floor` covers and `avoid` does not. Either may be null.
  std::vector<Polygon> room_on(Survey& survey, const Pin* floor, const Pin* avoid) const;
  /// 1 for the squares within `mask`, which may be null, that leave room for a wall.
  CellMap cells_for_floor(Survey& survey, const Pin* mask, Metres grid) const;
};

/// Some polygons, to ask how far inside a place is.
class Room {
 public:
  explicit Room(std::span<const Polygon> polygons);

  /// To the nearest edge, and at most `limit`; negative outside.
  Metres clearance(Vec2 place, Metres limit) const { return -index_.signed_distance(place, limit); }
  /// 1 for the squares whose inscribed circles lie inside.
  CellMap cells(const Window& window) const;

 private:
  AreaIndex index_;
};

/// The pin, if it is wired.
inline const Pin* if_given(const Setup& setup, const Pin& pin) { return setup.given(pin) ? &pin : nullptr; }

/// Has `work` run for each area, and returns the work of handing out what it gives: points, which lie within `margin`
/// of the area, or meshes. Tiles read no input.
Evaluate in_each_area(Setup& setup, Metres margin, const std::function<std::vector<Data>(Survey&, const Area&)>& work);

/// A point's bounds, seen from above, counter-clockwise.
Loop shadow_of(const Points& points, std::size_t row);
/// A point on the floor of those squares, bounded by them.
PointRow box_on(const Window& cells, const Area& area, Metres height, std::uint64_t id);
/// Writes a row for each point.
void set_numbers(Points& points, std::string_view name, ValueType type, std::span<const double> numbers);
void set_texts(Points& points, std::string_view name, std::span<const std::string_view> texts);

}  // namespace croft::nodes::layout_areas
