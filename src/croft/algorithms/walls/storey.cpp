#include "croft/algorithms/walls/storey.hpp"

#include <algorithm>
#include <map>

#include "croft/algorithms/curves/segment_math.hpp"
#include "croft/algorithms/walls/plan_areas.hpp"
#include "croft/algorithms/walls/wall_pieces.hpp"

namespace croft {
namespace {

using JointPair = std::pair<std::uint32_t, std::uint32_t>;

JointPair joints_of(const Wall& wall) { return std::minmax(wall.ends[0].joint, wall.ends[1].joint); }

std::vector<Wall> without_twins(std::span<const Wall> walls) {
  std::vector<Wall> kept;
  std::map<JointPair, std::size_t> known;
  for (const Wall& wall : walls) {
    const auto [entry, is_new] = known.try_emplace(joints_of(wall), kept.size());
    if (is_new) {
      kept.push_back(wall);
      continue;
    }
    Wall& twin = kept[entry->second];
    const Wall alongside = wall.ends[0].joint == twin.ends[0].joint ? wall : wall.reversed();
    const auto bulk = [](const Wall& one) { return std::pair(one.half(), one.ends[0].heights.high); };
    twin.source = bulk(alongside) > bulk(twin) ? wall.source : twin.source;
    for (const std::size_t end : {0U, 1U}) {
      twin.ends[end].base = std::max(twin.ends[end].base, alongside.ends[end].base);
      twin.ends[end].heights.low = std::min(twin.ends[end].heights.low, alongside.ends[end].heights.low);
    }
  }
  return kept;
}

}  // namespace

Storey::Storey(int storey_number, std::span<const Wall> building, std::span<const RoomLabel> labels,
               const WallStyle& style)
    : number(storey_number), storey_height_(style.storey_height) {
  std::vector<Wall> present;
  std::vector<Wall> enclosing;
  for (const Wall& wall : building) {
    if (wall.source->first_storey <= number && number <= wall.source->last_storey) {
      present.push_back(wall);
      if (height_of(wall) >= storey_height_ - style.floor_thickness) {
        enclosing.push_back(wall);
      }
    }
  }
  walls = without_twins(present);
  wall_tree_ = tree_of_walls(walls);
  footprint = footprint_of_walls(present);
  find_rooms(enclosing.size() == present.size() ? footprint : footprint_of_walls(enclosing));
  level_rooms(enclosing);
  find_courtyards(enclosing);
  apply(labels);
}

void Storey::find_rooms(std::span<const Polygon> enclosing) {
  std::vector<Loop> gaps;
  for (const Polygon& polygon : enclosing) {
    for (const Loop& hole : std::span(polygon).subspan(1)) {
      gaps.emplace_back(hole.rbegin(), hole.rend());
    }
  }
  std::vector<BoxTree::Bounds> boxes;
  for (Polygon& outline : areas_without(gaps, all_loops(enclosing))) {
    const Vec2 center = inner_place(outline);
    boxes.push_back(flat_bounds(plan_bounds(outline[0])));
    rooms.push_back({.outline = std::move(outline), .center = center, .level = -kInfinity});
  }
  room_tree_ = BoxTree(boxes);
}

// A floor lies where the highest of its walls stands. Of a wall that two levels share, the lower counts.
void Storey::level_rooms(std::span<const Wall> enclosing) {
  std::map<JointPair, Metres> bases;
  for (const Wall& wall : enclosing) {
    Metres& base = bases.try_emplace(joints_of(wall), kInfinity).first->second;
    base = std::min(base, std::max(wall.ends[0].base, wall.ends[1].base));
  }
  for (const Wall& wall : enclosing) {
    for (const double side : {1, -1}) {
      if (const Room* room = room_beside(wall, side)) {
        rooms[room - rooms.data()].level = std::max(room->level, bases[joints_of(wall)] + number * storey_height_);
      }
    }
  }
  for (Room& room : rooms) {
    room.level = room.level > -kInfinity ? room.level : level_of(wall_near(room.center), room.center);
  }
}

// The smallest closed path round a room decides.
void Storey::find_courtyards(std::span<const Wall> enclosing) {
  std::vector<double> smallest(rooms.size(), kInfinity);
  const WallCurve* source = nullptr;
  for (const Wall& wall : enclosing) {
    if (std::exchange(source, wall.source) == wall.source || !source->curve->closed()) {
      continue;
    }
    for (const Path& path : source->curve->paths) {
      const Loop loop = loop_of(path);
      const double area = std::abs(plan_area(loop));
      room_tree_.near(plan_bounds(loop), [&](std::uint32_t room) {
        if (area < smallest[room] && encloses(loop, rooms[room].center)) {
          smallest[room] = area;
          rooms[room].courtyard = source->courtyard || &path != source->curve->paths.data();
        }
      });
    }
  }
}

void Storey::apply(std::span<const RoomLabel> labels) {
  for (std::size_t index = 0; index < labels.size(); ++index) {
    const RoomLabel& label = labels[index];
    if (const Room* found = label.storey.value_or(number) == number ? room_at(label.at) : nullptr) {
      Room& room = rooms[found - rooms.data()];
      room.name = label.name.empty() ? room.name : label.name;
      room.courtyard |= label.courtyard;
      room.labels.push_back(index);
    }
  }
}

const Room* Storey::room_at(Vec2 place) const {
  const Room* found = nullptr;
  room_tree_.near(region_around(place, place),
                  [&](std::uint32_t room) { found = encloses(rooms[room].outline, place) ? &rooms[room] : found; });
  return found;
}

const Room* Storey::room_beside(const Wall& wall, double side) const {
  return room_at(part_way(wall.ends[0].at, wall.ends[1].at, 0.5) +
                 left_of(wall.direction) * (side * (wall.half() + kJointDistance)));
}

const Wall& Storey::wall_near(Vec2 place) const {
  double best = kInfinity;
  std::uint32_t nearest = 0;
  wall_tree_.search(
      [&](const BoxTree::Bounds& bounds) { return std::sqrt(squared_distance_to(bounds.box, place)) - bounds.margin; },
      best,
      [&](std::uint32_t index) {
        const Wall& wall = walls[index];
        const Metres gap =
            std::sqrt(approach(wall.ends[0].at - place, wall.ends[1].at - place).squared_distance) - wall.half();
        if (std::pair(gap, index) < std::pair(best, nearest)) {
          best = gap;
          nearest = index;
        }
      });
  return walls[nearest];
}

Metres Storey::level_of(const Wall& wall, Vec2 place) const {
  const double fraction = approach(wall.ends[0].at - place, wall.ends[1].at - place).fraction;
  return part_way(wall.ends[0].base, wall.ends[1].base, fraction) + number * storey_height_;
}

Metres Storey::height_of(const Wall& wall) const {
  return number == wall.source->last_storey ? wall.source->height : storey_height_;
}

}  // namespace croft
