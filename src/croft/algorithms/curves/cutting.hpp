#pragma once

#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "croft/algorithms/curves/curve_index.hpp"
#include "croft/algorithms/curves/stations.hpp"

namespace croft {

/// Says of many stations on a path at once whether each is inside something.
using StationTest = std::function<std::vector<bool>(std::span<const Station>)>;

/// Where a path may go in or out of something: more than those will do.
struct Cuts {
  std::vector<Station> possible;
  /// It is cut here even if it stays outside.
  std::vector<Station> crossings;
};

/// What a curve stands for when it cuts.
enum class CutterShape { area_if_closed, corridor, line };

/// Curves that cut others, in plan, with a margin round them.
class CurveCutter {
 public:
  CurveCutter(const Curves& curves, CutterShape shape, Metres margin);

  /// The number to give as `itself` below if this very curve is among the cutters, so that only the others cut it.
  std::optional<std::uint32_t> find(const Curve& curve, std::uint64_t id) const;
  void add_cuts(const Path& path, std::optional<std::uint32_t> itself, Cuts& cuts) const;
  bool covers(Vec2 place, std::optional<std::uint32_t> itself) const;

 private:
  Curves strips_;
  AreaIndex areas_;
  CurveIndex corridors_;
  Metres margin_;
};

/// Counter-clockwise round the places, of which there must be at least one.
std::vector<Vec2> convex_outline(std::vector<Vec2> places);

/// The shadow of each point's bounds, scaled and turned, as an area.
Curves footprints_of(const Points& points);

/// Where the test's answer changes, found by trying every `step` along each segment and then halving.
std::vector<Station> changes_along(const Path& path, Metres step, const StationTest& inside);

struct CutPiece {
  Path path;
  bool inside = false;
  /// Whether it leaves from, or runs through, the first vertex of the path.
  bool holds_start = false;
};

/// The path, cut wherever it goes in or out. One that is not cut comes back as it is. A cut is a new control point,
/// whose id comes from the salt, its span, and its number among that span's cuts.
std::vector<CutPiece> cut_path(const Path& path, const Cuts& cuts, const StationTest& inside, std::uint64_t salt);

}  // namespace croft
