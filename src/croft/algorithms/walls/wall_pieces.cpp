#include "croft/algorithms/walls/wall_pieces.hpp"

#include <algorithm>
#include <optional>

#include "croft/algorithms/curves/segment_math.hpp"
#include "croft/algorithms/walls/plan_areas.hpp"

namespace croft {
namespace {

constexpr double kLongestMitre = 4;
// The sides of a narrower one count as flush.
constexpr Metres kNarrowestNotch = 5e-5;

// A wall as it leaves a joint.
struct Arm {
  Vec2 at, way;
  Metres half = 0, span = 0;
  Range heights;

  Vec2 left() const { return at + left_of(way) * half; }
  Vec2 right() const { return at - left_of(way) * half; }
};

// Where two like walls can simply be cut on the slant: from the joint to the corner on the left of the first.
std::optional<Vec2> shared_mitre(std::span<const Arm> arms) {
  if (arms.size() != 2 || arms[0].half != arms[1].half || arms[0].heights.high != arms[1].heights.high ||
      arms[0].at != arms[1].at) {
    return std::nullopt;
  }
  const double opening = 1 - dot(arms[0].way, arms[1].way);
  if (opening < 2 / (kLongestMitre * kLongestMitre)) {
    return std::nullopt;
  }
  const Vec2 mitre = left_of(arms[0].way - arms[1].way) * (arms[0].half / opening);
  const bool fits = std::abs(dot(mitre, arms[0].way)) < 0.45 * std::min(arms[0].span, arms[1].span);
  return fits ? std::optional(mitre) : std::nullopt;
}

// The arm from which all the others lie less than half a turn in one sense: 1 for counter-clockwise.
const Arm* outermost_arm(std::span<const Arm> arms, double sense) {
  constexpr double kParallel = 1e-7;
  const Arm* found = nullptr;
  for (const Arm& arm : arms) {
    const bool outermost = std::ranges::all_of(arms, [&](const Arm& other) {
      const double turn = sense * cross(arm.way, other.way);
      return turn > kParallel || (turn >= -kParallel && dot(arm.way, other.way) > 0);
    });
    found = outermost && (found == nullptr || arm.half > found->half) ? &arm : found;
  }
  return found;
}

// Fills the notch that square ends leave on the outside of a corner. Empty if there is none.
Loop corner_wedge(std::span<const Arm> arms) {
  const Arm* first = outermost_arm(arms, 1);
  const Arm* last = outermost_arm(arms, -1);
  const double turn = first != nullptr && last != nullptr ? cross(first->way, last->way) : 0;
  if (turn <= 1e-6 || turn * std::min(first->half, last->half) < kNarrowestNotch) {
    return {};
  }
  const Vec2 gap = first->right() - last->left();
  const Metres behind_first = cross(gap, last->way) / turn;
  const Metres behind_last = cross(gap, first->way) / turn;
  if (std::min(behind_first, behind_last) < kJointDistance) {
    return {first->at, last->left(), first->right()};
  }
  const Vec2 tip = first->right() - first->way * behind_first;
  if (length(tip - first->at) <= kLongestMitre * std::max(first->half, last->half)) {
    return {first->at, last->left(), tip, first->right()};
  }
  return {first->at, last->left(), last->left() - last->way * last->half, first->right() - first->way * first->half,
          first->right()};
}

void add_wedges(std::span<const Arm> arms, std::vector<WallPiece>& pieces) {
  std::vector<Metres> levels;
  for (const Arm& arm : arms) {
    levels.insert(levels.end(), {arm.heights.low, arm.heights.high});
  }
  std::ranges::sort(levels);
  for (std::size_t band = 0; band + 1 < levels.size(); ++band) {
    const Range heights{levels[band], levels[band + 1]};
    if (heights.high - heights.low < kJointDistance) {
      continue;
    }
    std::vector<Arm> present;
    std::ranges::copy_if(arms, std::back_inserter(present), [&](const Arm& arm) {
      return arm.heights.low <= heights.low && arm.heights.high >= heights.high;
    });
    if (const Loop wedge = corner_wedge(present); !wedge.empty()) {
      pieces.push_back({wedge, std::vector<Range>(wedge.size(), heights)});
    }
  }
}

}  // namespace

std::vector<WallPiece> pieces_of_walls(std::span<const Wall> walls) {
  // Each end has two corners: looking into the wall, the left one and then the right.
  std::vector<WallPiece> pieces(walls.size(), {Loop(4), std::vector<Range>(4)});
  for (const std::vector<JointEnd>& ends : ends_by_joint(walls)) {
    std::vector<Arm> arms;
    for (const auto [index, end] : ends) {
      const Wall& wall = walls[index];
      arms.push_back({wall.ends[end].at, wall.away_from(end), wall.half(), wall.span(), wall.ends[end].heights});
    }
    const std::optional<Vec2> mitre = shared_mitre(arms);
    for (std::size_t index = 0; index < arms.size(); ++index) {
      const Arm& arm = arms[index];
      const Vec2 aside = mitre ? *mitre * (index == 0 ? 1 : -1) : left_of(arm.way) * arm.half;
      WallPiece& piece = pieces[ends[index].wall];
      const std::size_t corner = 2 * ends[index].end;
      piece.outline[corner] = arm.at + aside;
      piece.outline[corner + 1] = arm.at - aside;
      piece.heights[corner] = piece.heights[corner + 1] = arm.heights;
    }
    if (!mitre) {
      add_wedges(arms, pieces);
    }
  }
  return pieces;
}

std::vector<Polygon> footprint_of_walls(std::vector<Wall> walls) {
  for (Wall& wall : walls) {
    wall.ends[0].heights = wall.ends[1].heights = {0, 1};
  }
  std::vector<Loop> loops;
  for (WallPiece& piece : pieces_of_walls(walls)) {
    loops.push_back(std::move(piece.outline));
  }
  return joined_areas(loops);
}

}  // namespace croft
