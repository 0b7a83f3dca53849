#include <algorithm>
#include <map>
#include <set>

#include "croft/algorithms/curves/segment_math.hpp"
#include "croft/algorithms/walls/wall_plan.hpp"

namespace croft {
namespace {

Metres highest_base(const Wall& wall) { return std::max(wall.ends[0].base, wall.ends[1].base); }

// Under its middle and both faces, and as far past its ends as a square corner goes.
std::vector<Metres> lowest_ground(std::span<const Wall> walls, const WallStyle& style) {
  std::vector<Vec2> places;
  std::vector<std::size_t> owners;
  for (std::size_t index = 0; index < walls.size(); ++index) {
    const Wall& wall = walls[index];
    const Vec2 beyond = wall.direction * wall.half();
    const auto steps = static_cast<int>(std::ceil(2 * (wall.span() + 2 * wall.half()) / style.ground_spacing));
    for (int step = 0; step <= steps; ++step) {
      const Vec2 middle = part_way(wall.ends[0].at - beyond, wall.ends[1].at + beyond, 1.0 * step / steps);
      places.insert(places.end(), {middle - left_of(beyond), middle, middle + left_of(beyond)});
    }
    owners.resize(places.size(), index);
  }
  std::vector<Metres> lowest(walls.size(), kInfinity);
  const std::vector<double> heights = style.ground(places);
  for (std::size_t place = 0; place < places.size(); ++place) {
    lowest[owners[place]] = std::min(lowest[owners[place]], heights[place]);
  }
  return lowest;
}

// Walls with one level top get one level underside, so that together they are a single prism.
void lay_foundations(std::span<Wall> walls, const WallStyle& style) {
  const std::vector<Metres> ground =
      style.ground ? lowest_ground(walls, style) : std::vector<Metres>(walls.size(), kInfinity);
  std::map<std::pair<Metres, Metres>, Metres> undersides;
  const auto underside = [&](const Wall& wall) -> Metres& {
    return undersides.try_emplace({wall.ends[0].heights.high, wall.ends[1].heights.high}, kInfinity).first->second;
  };
  for (std::size_t index = 0; index < walls.size(); ++index) {
    if (const Wall& wall = walls[index]; wall.source->first_storey == 0) {
      underside(wall) = std::min({underside(wall), wall.ends[0].heights.low, wall.ends[1].heights.low,
                                  ground[index] - style.foundation_depth});
    }
  }
  for (Wall& wall : walls) {
    if (wall.source->first_storey == 0) {
      wall.ends[0].heights.low = wall.ends[1].heights.low = underside(wall);
    }
  }
}

}  // namespace

void raise_walls(std::span<Wall> walls, const WallStyle& style) {
  constexpr Metres kRounding = 1e-6;
  Metres highest = -kInfinity;
  std::set<const WallCurve*> uneven;
  for (const Wall& wall : walls) {
    highest = std::max(highest, highest_base(wall));
    if (wall.ends[0].base != wall.ends[1].base) {
      uneven.insert(wall.source);
    }
  }
  for (Wall& wall : walls) {
    const WallCurve& source = *wall.source;
    const bool steps = style.top == WallTop::stepped && uneven.contains(&source);
    const Metres step = std::ceil((highest_base(wall) - kRounding) / style.step_height) * style.step_height;
    for (WallEnd& end : wall.ends) {
      const Metres drawn = end.base;
      end.base = style.top == WallTop::level ? highest : drawn;
      const Metres level = steps ? step : end.base;
      // A wall that starts upstairs goes through the floor there, as all the others do.
      end.heights = {
          source.first_storey == 0 ? drawn : level + source.first_storey * style.storey_height - style.floor_thickness,
          level + source.last_storey * style.storey_height + source.height};
    }
  }
  if (style.ground || style.top != WallTop::sloped) {
    lay_foundations(walls, style);
  }
}

}  // namespace croft
