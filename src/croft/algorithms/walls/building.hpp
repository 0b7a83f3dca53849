#pragma once

#include "croft/algorithms/walls/openings.hpp"
#include "croft/data/mesh.hpp"
#include "croft/data/solid.hpp"

namespace croft {

/// Parts curves into buildings: walls that touch in plan, with all that they enclose. The first of each building's
/// curves is the one that spreads widest.
std::vector<std::vector<WallCurve>> group_into_buildings(std::span<const WallCurve> curves);

/// Where floors are left open.
struct Stairwell {
  std::vector<Loop> loops;
  /// Of the stairs, which open each slab that they rise into. Without them, it opens every floor but the ground floor.
  std::optional<Range> heights;
};

/// The mesh's shadow and heights.
Stairwell stairwell_over(const Mesh& stairs);

/// A level plate that belongs to a room.
struct Slab {
  const Room* room = nullptr;
  int storey = 0;
  std::vector<Polygon> areas;
  Range heights;
};

Solid solid_of(const Slab& slab);

/// All that a building is made from besides its curves.
struct BuildingRules {
  WallStyle style;
  std::vector<RoomLabel> labels;
  std::vector<OpeningRule> openings;
  std::vector<Stairwell> stairwells;
};

/// Its walls, floors and ceilings meet face to face, and do not overlap. The curves and rules must outlive it.
class Building {
 public:
  Building(std::span<const WallCurve> curves, const BuildingRules& rules);
  Building(const Building&) = delete;
  Building& operator=(const Building&) = delete;

  std::span<const Wall> walls() const { return walls_; }
  /// From the ground floor up.
  std::span<const Storey> storeys() const { return storeys_; }
  std::span<const Opening> openings() const { return openings_; }

  /// All the walls, with their openings.
  Solid solid() const;
  /// Under each room, up to its level.
  std::vector<Slab> floors() const;
  /// Over each room, up to the next storey's level, wherever that has no floor or wall.
  std::vector<Slab> ceilings() const;
  /// Where one can stand: each room less its stairs, and each courtyard on its lowest storey. The heights are from
  /// floor to ceiling.
  std::vector<Slab> spaces() const;

 private:
  std::vector<Loop> wells_through(Range heights, bool upper_floor) const;
  /// Where a floor lies on walls that end beneath it.
  std::vector<Solid> floor_seats() const;

  const BuildingRules& rules_;
  std::vector<Wall> walls_;
  std::vector<Storey> storeys_;
  std::vector<Opening> openings_;
  std::vector<const Stairwell*> stairwells_;
};

}  // namespace croft
