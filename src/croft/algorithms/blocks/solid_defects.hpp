#pragma once

#include <optional>
#include <string>

#include "croft/algorithms/blocks/solid_measures.hpp"
#include "croft/data/solid.hpp"

namespace croft {

struct SolidDefect {
  /// Such as "it is open: an edge has only one face".
  std::string what;
  Vec3 place;
  /// One that has a part in it, if any has.
  std::optional<std::size_t> face;

  /// "WHAT, at (x, y, z)".
  std::string text() const;
};

/// The first of these: an index out of range; a position that is not finite; an edge that is not run along just once
/// each way; a vertex on no face; a face with no area; a hole that runs the wrong way; no volume, or less. A solid with
/// nothing in it has none. It takes about linear time.
std::optional<SolidDefect> find_defect(const Solid& solid);

/// Whether two faces may lie against each other, as where one box stands on another.
enum class FaceContact { allowed, refused };

/// Where a solid with no other defect passes through itself by more than `slack`, has a part that is inside
/// another or inside out, or has a face whose outline crosses itself. It may touch itself at edges and corners.
std::optional<SolidDefect> find_crossing(const Solid& solid, FaceContact contact = FaceContact::allowed,
                                         Metres slack = kSolidTolerance);

}  // namespace croft
