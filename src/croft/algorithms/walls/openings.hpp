#pragma once

#include "croft/algorithms/walls/storey.hpp"

namespace croft {

/// A place this far from a wall's face, or nearer, can put an opening in it.
constexpr Metres kOpeningReach = 1;

/// By what lies on their two sides.
enum class WallSort {
  all,
  outer,      ///< A room, and the outside or a courtyard.
  inner,      ///< Two rooms.
  outside,    ///< A room or a courtyard, and the outside.
  courtyard,  ///< A room and a courtyard.
};

struct OpeningPlace {
  Vec2 at;
  int storey = 0;
};

/// Doors or windows of one size, and where they go.
struct OpeningRule {
  std::string kind;
  Metres width = 1, height = 2.1, sill = 0;
  bool arch = false;
  /// Each is in the nearest wall, and slides along it until it is clear of the corners. Without these, the settings
  /// below choose.
  std::optional<std::vector<OpeningPlace>> places;

  WallSort walls = WallSort::all;
  /// Only the walls of rooms with this name, unless it is empty.
  std::string room;
  std::optional<int> storey;
  /// With 0, there is one between each two spaces, in the middle of the longest wall that they share.
  Metres spacing = 0;
  /// Kept from corners and other openings.
  Metres margin = 0.2;
};

struct Opening {
  const OpeningRule* rule = nullptr;
  /// Which of the rule's places it is, if that has any.
  std::size_t place = 0;
  int storey = 0;
  /// The middle of its sill.
  Vec2 at;
  /// Along the wall. If only one side is indoors, it is the left.
  Vec2 direction;
  /// Where the wall's faces are, in metres to the right.
  Range depth;
  /// From its sill to its top.
  Range heights;
  /// Whether there is no wall under it.
  bool bottomless = false;
  const Room* left = nullptr;
  const Room* right = nullptr;

  /// Counter-clockwise.
  Loop outline() const;
};

/// Earlier rules come first, and an opening that would run into another, or into a corner, is left out. The rules and
/// the storeys must outlive the openings.
std::vector<Opening> place_openings(std::span<const Storey> storeys, std::span<const OpeningRule> rules);

}  // namespace croft
