#pragma once

#include "croft/algorithms/walls/building.hpp"
#include "croft/graph/node.hpp"

/// The lists with which a `walls` node is told of its openings and rooms.
namespace croft::nodes::written_walls {

inline constexpr int kMostStoreys = 200;

inline constexpr Param<Setting> kOpenings{
    "openings",
    "Doors and windows, earlier ones first. Each has a `kind`, `width`, `height`, `sill`, `arch` and `storey`. It is "
    "`at` a place; or `along` a curve `from` a control point; or `on` a sort of wall, by `room`, `spacing` and "
    "`margin`.",
    {.otherwise = "none", .form = R"([{ kind = "door", at = [x, y] }, ...])"}};
inline constexpr Input<Points> kOpeningPoints{"points",
                                              "Places for the openings that are `on = \"points\"`. Attributes `kind` "
                                              "and `storey` choose the kind and the storey.",
                                              {.otherwise = "none"}};
inline constexpr Param<Setting> kRoomLabels{
    "rooms",
    "Gives the room `at` a place a `name`, or makes it a `courtyard`: on one `storey`, or else on all.",
    {.otherwise = "rooms have no names", .form = R"([{ at = [x, y], name = "hall" }, ...])"}};

struct WrittenRules {
  std::vector<OpeningRule> openings;
  std::vector<RoomLabel> labels;
  /// Where each of those is written.
  std::vector<Location> opening_places, label_places;
};

/// Throws an Error with every problem and its line.
WrittenRules read_rules(Setup& setup, const Curves& curves);

}  // namespace croft::nodes::written_walls
