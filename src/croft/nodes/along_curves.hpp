#pragma once

#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "croft/algorithms/curves/stations.hpp"
#include "croft/data/point_rows.hpp"
#include "croft/graph/node.hpp"

/// What the nodes that work along curves share.
namespace croft::nodes::along_curves {

inline constexpr Input<Curves> kCurves{"curves", "The curves.", {.items = Items::each}};

inline constexpr std::array<std::string_view, 3> kBreakNames{"control_points", "corners", "ends"};
inline constexpr Choice<Breaks> kBetween{
    "between", "What bounds each span. A span is counted from its own start, so an edit changes no other.",
    kBreakNames};

/// Throws an Error at `place` if that many points, or vertices, would fill the memory.
void limit_amount(double amount, const Location& place);
double sum_over_paths(const Curves& curves, const std::function<double(const Path&)>& amount);
Metres total_length(const Curves& curves);
/// Whether there are some, and none has a width or, with `fill`, an area.
bool are_bare_lines(const Curves& curves, bool fill);
/// A raster's value at each vertex.
Buffer<double> heights_under(const Path& path, Survey survey, const Pin& ground);

/// Changes each path. A curve goes with its first path, and a hole with its own.
Curves reshaped(const Curves& curves,
                const std::function<std::optional<Path>(std::size_t curve, const Path& path)>& change);

/// Makes points that carry what a curve says of their places: its attributes, those along it, `width`, `left_width`,
/// `right_width`, `roll`, `distance_along`, `fraction_along` and `curve_length`.
class CurvePoints {
 public:
  /// `layout` is that of the curves.
  explicit CurvePoints(const Layout& layout);

  /// For compiling expressions over such points.
  const Layout& subject() const { return subject_; }
  /// `rows` has one for each station. `path` belongs to, or was made from, the curve at `index`.
  Points on(const Curves& curves, std::size_t index, const Path& path, std::span<const Station> stations,
            std::span<const PointRow> rows) const;
  /// No points, but with the attributes. Joined to others, it makes their layout the same whatever the curves.
  Points none() const;

 private:
  Layout subject_;
};

enum class Side { center, left, right, both, inside, outside };

/// 1 for the left of a path and -1 for its right; 0 for neither. Throws an Error at `place` if it has no inside.
std::vector<double> signs_of(Side side, const Curve& curve, std::size_t path, const Location& place);

}  // namespace croft::nodes::along_curves
