#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "croft/algorithms/measure.hpp"
#include "croft/data/curve.hpp"

namespace croft {

/// Neighbouring vertices that are closer than this are one.
constexpr Metres kSamePlace = 1e-6;

/// A place on a path. At a corner, the end of one segment and the start of the next differ in direction.
struct Station {
  std::size_t segment = 0;
  double fraction = 0;  ///< From 0 to 1.

  auto operator<=>(const Station&) const = default;
};

/// Consecutive segments. On a closed path they may run on past its first vertex.
struct Span {
  std::size_t first = 0, count = 0;
  /// Of the control point that it starts at. It is distinct within the curve, and no other span changes it.
  std::uint64_t id = 0;
};

/// What spans run between.
enum class Breaks { control_points, corners, ends };

std::vector<Span> spans_of(const Path& path, Breaks breaks = Breaks::control_points);

/// Distances along a span, counted from its start, so that no other span can change a bit of them.
class Ruler {
 public:
  Ruler(const Path& path, const Span& span, Measure measure = Measure::in_space);
  /// Along the whole path.
  explicit Ruler(const Path& path, Measure measure = Measure::in_space)
      : Ruler(path, {0, path.segment_count()}, measure) {}

  Metres length() const { return distances_.back(); }
  /// A distance beyond an end gives that end. At a vertex, it is the start of the segment that leaves it.
  Station station_at(Metres distance) const;
  /// The station must be on the span.
  Metres distance_to(Station station) const;

 private:
  std::size_t first_, segments_in_path_;
  std::vector<Metres> distances_;
};

/// Which way a path runs. It must outlive this.
class Frames {
 public:
  explicit Frames(const Path& path);

  /// Of length 1. It turns gradually through vertices that are not corners.
  Vec3 direction(Station station) const;
  /// The same, but exactly on a corner it is halfway between the ways in and out.
  Vec3 halfway_direction(Station station) const;
  /// A segment's direction in plan, of length 1. A vertical one keeps that of the segment before, or else after.
  Vec2 heading(std::size_t segment) const { return headings_[segment]; }
  /// X is along the path, and Y is to its left and level, but for the path's roll.
  Quat rotation(Station station) const;

 private:
  Vec3 direction_at_vertex(std::size_t vertex, std::size_t segment) const;
  bool is_end(std::size_t vertex) const;
  std::size_t segment_before(std::size_t vertex) const;

  const Path& path_;
  std::vector<Vec3> directions_;
  std::vector<Vec2> headings_;
};

/// Points X along `forward` with Y level, then rolls by that many degrees. `heading` serves if `forward` is vertical.
Quat rotation_along(Vec3 forward, Vec2 heading, double roll = 0);
/// The same with Z straight up.
Quat upright_along(Vec3 forward, Vec2 heading);

Vec3 position_at(const Path& path, Station station);
/// With the widths and roll there. Exactly on a vertex it is that vertex; elsewhere it is no control point or corner.
PathVertex vertex_at(const Path& path, Station station);
/// A row for each station. Floats, vectors and rotations blend along a segment; the rest hold until its end.
Attributes attributes_at(const Path& path, std::span<const Station> stations);

/// A vertex at each station, closed if `path` is. It is a sound Path only after `tidied`.
Path path_at(const Path& path, std::span<const Station> stations);
/// Merges neighbouring vertices that are at the same place, keeping the first control point among them. Gives nothing
/// if less than a line is left, or, of a closed path, less than a triangle.
std::optional<Path> tidied(Path path);

/// The open part between two stations, unless it has no length. On a closed path, if `to` is not after `from`, it runs
/// on past the first vertex. An end that is not on a control point becomes one, with the id given.
std::optional<Path> sub_path(const Path& path, Station from, Station to, std::uint64_t from_id, std::uint64_t to_id);

/// The same line, with every segment cut into equal ones no longer than `longest`.
Path subdivided(const Path& path, Metres longest);

}  // namespace croft
