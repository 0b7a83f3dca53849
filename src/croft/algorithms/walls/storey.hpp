#pragma once

#include <optional>
#include <string>

#include "croft/algorithms/curves/clipping.hpp"
#include "croft/algorithms/walls/wall_plan.hpp"

namespace croft {

/// Says something of the room that a place is in.
struct RoomLabel {
  Vec2 at;
  /// Without it, of every storey.
  std::optional<int> storey;
  std::string name;
  bool courtyard = false;
};

/// A space that walls of full height enclose, doors or no doors.
struct Room {
  /// Along the faces of its walls.
  Polygon outline;
  Vec2 center;
  /// The height of its floor.
  Metres level = 0;
  std::string name;
  bool courtyard = false;
  /// The labels that lie in it, by their numbers.
  std::vector<std::size_t> labels;
};

/// The plan of one storey of a building.
class Storey {
 public:
  Storey(int storey_number, std::span<const Wall> building, std::span<const RoomLabel> labels, const WallStyle& style);

  /// Null outside, and within a wall.
  const Room* room_at(Vec2 place) const;
  /// 1 for the left, and -1 for the right.
  const Room* room_beside(const Wall& wall, double side) const;
  /// The wall whose face is nearest. There must be one.
  const Wall& wall_near(Vec2 place) const;
  /// The height at which a wall stands on this storey, at its nearest to a place.
  Metres level_of(const Wall& wall, Vec2 place) const;
  /// How far it rises from there, on this storey.
  Metres height_of(const Wall& wall) const;

  int number;
  /// Of several that lie on each other, only one: as thick as any, and standing as high and reaching as low.
  std::vector<Wall> walls;
  /// Of low walls too.
  std::vector<Polygon> footprint;
  std::vector<Room> rooms;

 private:
  void find_rooms(std::span<const Polygon> enclosing);
  void level_rooms(std::span<const Wall> enclosing);
  void find_courtyards(std::span<const Wall> enclosing);
  void apply(std::span<const RoomLabel> labels);

  Metres storey_height_;
  BoxTree wall_tree_, room_tree_;
};

/// Whether a space is under a roof. Null stands for the outside.
inline bool is_indoors(const Room* room) { return room != nullptr && !room->courtyard; }

}  // namespace croft
