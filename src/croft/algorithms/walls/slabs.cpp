#include <algorithm>

#include "croft/algorithms/blocks/solid_primitives.hpp"
#include "croft/algorithms/walls/building.hpp"
#include "croft/algorithms/walls/plan_areas.hpp"

namespace croft {
namespace {

void add_if_any(Slab slab, std::vector<Slab>& slabs) {
  if (!slab.areas.empty()) {
    slabs.push_back(std::move(slab));
  }
}

// All that a storey has a floor or a wall on.
std::vector<Loop> cover_of(const Storey& storey) {
  std::vector<Loop> loops = all_loops(storey.footprint);
  for (const Room& room : storey.rooms) {
    if (!room.courtyard) {
      loops.insert(loops.end(), room.outline.begin(), room.outline.end());
    }
  }
  return all_loops(joined_areas(loops));
}

}  // namespace

Stairwell stairwell_over(const Mesh& stairs) {
  std::vector<Loop> shadows;
  for (std::size_t face = 0; face < stairs.face_count(); ++face) {
    if (const Triangle corners = stairs.face(face); normal_of(corners).z > 0.01) {
      shadows.push_back({corners[0].plan(), corners[1].plan(), corners[2].plan()});
    }
  }
  const Box bounds = bounds_of(stairs);
  return {all_loops(joined_areas(shadows)), Range{bounds.min.z, bounds.max.z}};
}

Solid solid_of(const Slab& slab) {
  Solid solid{.materials = {Material{}}};
  for (const Polygon& area : slab.areas) {
    Solid part = prism_solid(area, slab.heights);
    for (Face& face : part.faces) {
      for (std::vector<std::uint32_t>& loop : face.loops) {
        std::ranges::for_each(loop, [&](std::uint32_t& vertex) { vertex += solid.vertices.size(); });
      }
      solid.faces.push_back(std::move(face));
    }
    solid.vertices.insert(solid.vertices.end(), part.vertices.begin(), part.vertices.end());
  }
  return solid;
}

std::vector<Loop> Building::wells_through(Range heights, bool upper_floor) const {
  std::vector<Loop> loops;
  for (const Stairwell* well : stairwells_) {
    if (well->heights
            ? well->heights->low < heights.low - kJointDistance && well->heights->high > heights.low - kJointDistance
            : upper_floor) {
      loops.insert(loops.end(), well->loops.begin(), well->loops.end());
    }
  }
  return loops;
}

std::vector<Slab> Building::floors() const {
  std::vector<Slab> slabs;
  for (const Storey& storey : storeys_) {
    for (const Room& room : storey.rooms) {
      if (room.courtyard) {
        continue;
      }
      std::vector<Loop> loops = room.outline;
      for (const Opening& opening : openings_) {
        if (opening.bottomless && opening.left == &room) {
          loops.push_back(opening.outline());
        }
      }
      const Range heights{room.level - rules_.style.floor_thickness, room.level};
      const auto areas = areas_without(all_loops(joined_areas(loops)), wells_through(heights, storey.number > 0));
      add_if_any({&room, storey.number, areas, heights}, slabs);
    }
  }
  return slabs;
}

std::vector<Slab> Building::ceilings() const {
  std::vector<Slab> slabs;
  for (const Storey& storey : storeys_) {
    const std::vector<Loop> cover = &storey != &storeys_.back() ? cover_of(*(&storey + 1)) : std::vector<Loop>{};
    for (const Room& room : storey.rooms) {
      if (!room.courtyard) {
        const Metres top = room.level + rules_.style.storey_height;
        const Range heights{top - rules_.style.floor_thickness, top};
        std::vector<Loop> cutters = wells_through(heights, false);
        cutters.insert(cutters.end(), cover.begin(), cover.end());
        add_if_any({&room, storey.number, areas_without(room.outline, cutters), heights}, slabs);
      }
    }
  }
  return slabs;
}

std::vector<Slab> Building::spaces() const {
  const WallStyle& style = rules_.style;
  std::vector<Slab> slabs;
  for (const Storey& storey : storeys_) {
    for (const Room& room : storey.rooms) {
      const Room* below = storey.number > 0 ? (&storey - 1)->room_at(room.center) : nullptr;
      if (room.courtyard && below != nullptr && below->courtyard) {
        continue;
      }
      const Range heights{room.level, room.level + style.storey_height - style.floor_thickness};
      std::vector<Loop> stairs;
      for (const Stairwell* well : stairwells_) {
        if (!well->heights || (well->heights->low < heights.high &&
                               well->heights->high > heights.low - style.floor_thickness - kJointDistance)) {
          stairs.insert(stairs.end(), well->loops.begin(), well->loops.end());
        }
      }
      add_if_any({&room, storey.number, areas_without(room.outline, stairs), heights}, slabs);
    }
  }
  return slabs;
}

std::vector<Solid> Building::floor_seats() const {
  std::vector<Solid> seats;
  for (std::size_t upper = 1; upper < storeys_.size(); ++upper) {
    const auto ends_below = [&](const Wall& wall) { return wall.source->last_storey + 1U == upper; };
    if (std::ranges::none_of(walls_, ends_below)) {
      continue;
    }
    const std::vector<Loop> below = all_loops(storeys_[upper - 1].footprint);
    for (const Room& room : storeys_[upper].rooms) {
      constexpr double kLeastOverlap = 1e-4;  // Square metres.
      double overlap = plan_area(room.outline);
      std::ranges::for_each(areas_without(room.outline, below),
                            [&](const Polygon& rest) { overlap -= plan_area(rest); });
      if (!room.courtyard && overlap > kLeastOverlap) {
        seats.push_back(prism_solid(room.outline, {room.level - rules_.style.floor_thickness, room.level}));
      }
    }
  }
  return seats;
}

}  // namespace croft
