#pragma once

#include <functional>
#include <span>

#include "croft/core/rotation.hpp"
#include "croft/formats/drawings/drawing.hpp"

namespace croft {

/// Counts what a drawing expands to, since blocks that hold blocks can make a small file endless.
class DrawingBudget {
 public:
  /// Throws an Error with no location when it is spent.
  void spend(std::size_t vertices);
  /// Throws the same if so many are sure to be spent, before anything is drawn.
  static void foresee(double vertices);

 private:
  std::size_t spent_ = 0;
};

/// A place in a file, in metres. Throws an Error with no location if it is not finite.
Vec3 drawn_place(const Affine& map, Vec3 place);

/// Turns lines, arcs and splines into paths of straight segments that stray by at most 5 mm. It is given places in a
/// file's own coordinates, and maps them to metres.
class Pen {
 public:
  struct Stroke {
    DrawnPath path;
    bool closed = false;
  };

  Pen(const Affine& map, DrawingBudget& budget) : map_(map), budget_(budget) {}

  void move_to(Vec3 place);
  void line_to(Vec3 place);
  /// Along `center + u cos(t) + v sin(t)` for that range of radians, which may run backwards, from where the pen is to
  /// exactly `end`.
  void arc_to(Vec3 end, Vec3 center, Vec3 u, Vec3 v, Range radians);
  /// A stroke of its own along the same, which is closed if it makes a whole turn.
  void arc(Vec3 center, Vec3 u, Vec3 v, Range radians);
  void cubic_to(Vec3 first, Vec3 second, Vec3 end);
  /// Along any curve from 0 to 1 that lies about as near to its control points as a spline does.
  void curve_to(std::span<const Vec3> controls, const std::function<Vec3(double)>& place, bool ends_in_corner);
  void close();

  /// As lines and areas; one that ends where it starts is closed. With `nests`, a closed stroke inside another is its
  /// hole: always with `even_odd`, and otherwise only if it runs the other way.
  std::vector<DrawnShape> shapes(const std::shared_ptr<const DrawnLabels>& labels, bool nests = false,
                                 bool even_odd = true);

 private:
  void add(Vec3 place, bool corner);

  Affine map_;
  DrawingBudget& budget_;
  std::vector<Stroke> strokes_;
  Vec3 start_, here_;
};

}  // namespace croft
