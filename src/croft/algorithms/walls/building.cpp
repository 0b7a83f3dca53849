#include "croft/algorithms/walls/building.hpp"

#include <algorithm>
#include <map>
#include <numeric>

#include "croft/algorithms/walls/plan_areas.hpp"
#include "croft/algorithms/walls/wall_pieces.hpp"

namespace croft {
namespace {

// As far as its longest mitre can go.
Region reach_of(const WallCurve& source) {
  Region bounds = kNowhere;
  for (const Path& path : source.curve->paths) {
    bounds = hull(bounds, plan_bounds(loop_of(path)));
  }
  return bounds.grown(2 * source.thickness + kJointDistance);
}

struct Neighbourhood {
  Region bounds = kNowhere;
  std::vector<WallCurve> curves;
};

std::vector<Neighbourhood> merged_where_touching(std::span<const Neighbourhood> parts) {
  std::vector<BoxTree::Bounds> boxes(parts.size());
  std::ranges::transform(parts, boxes.begin(), [](const Neighbourhood& part) { return flat_bounds(part.bounds); });
  const BoxTree tree(boxes);
  std::vector<bool> taken(parts.size());
  std::vector<Neighbourhood> merged;
  for (std::uint32_t first = 0; first < parts.size(); ++first) {
    if (taken[first]) {
      continue;
    }
    taken[first] = true;
    Neighbourhood& all = merged.emplace_back();
    for (std::vector<std::uint32_t> waiting{first}; !waiting.empty();) {
      const Neighbourhood& part = parts[waiting.back()];
      waiting.pop_back();
      all.bounds = hull(all.bounds, part.bounds);
      all.curves.insert(all.curves.end(), part.curves.begin(), part.curves.end());
      tree.near(part.bounds, [&](std::uint32_t other) {
        if (!taken[other] && touch(part.bounds, parts[other].bounds)) {
          taken[other] = true;
          waiting.push_back(other);
        }
      });
    }
  }
  return merged;
}

// No building lies in two of them, and no clipping need take in more than one.
std::vector<Neighbourhood> neighbourhoods_of(std::span<const WallCurve> curves) {
  std::vector<Neighbourhood> sets;
  std::ranges::transform(curves, std::back_inserter(sets),
                         [](const WallCurve& source) { return Neighbourhood{reach_of(source), {source}}; });
  // Several curves together may go round one that none of them comes near.
  for (std::size_t before = 0; sets.size() != before;) {
    before = sets.size();
    sets = merged_where_touching(sets);
  }
  for (Neighbourhood& set : sets) {
    std::ranges::stable_sort(set.curves, {}, [](const WallCurve& source) {
      const Region bounds = reach_of(source);
      return std::pair(-bounds.width() - bounds.height(), source.id);
    });
  }
  return sets;
}

void add_buildings(std::span<const WallCurve> curves, std::vector<std::vector<WallCurve>>& buildings) {
  const std::vector<Wall> walls = walls_along(curves, {});
  std::vector<Loop> outlines;
  for (Polygon& polygon : footprint_of_walls(walls)) {
    outlines.push_back(std::move(polygon[0]));
  }
  std::ranges::stable_sort(outlines, {}, [](const Loop& loop) { return -plan_area(loop); });
  std::map<std::ptrdiff_t, std::size_t> by_outline;
  const WallCurve* source = nullptr;
  for (const Wall& wall : walls) {
    if (std::exchange(source, wall.source) != wall.source) {
      const Vec2 middle = (wall.ends[0].at + wall.ends[1].at) * 0.5;
      const auto outermost = std::ranges::find_if(outlines, [&](const Loop& loop) { return encloses(loop, middle); });
      const std::size_t building = by_outline.try_emplace(outermost - outlines.begin(), buildings.size()).first->second;
      buildings.resize(std::max(buildings.size(), building + 1));
      buildings[building].push_back(*source);
    }
  }
}

}  // namespace

std::vector<std::vector<WallCurve>> group_into_buildings(std::span<const WallCurve> curves) {
  std::vector<std::vector<WallCurve>> buildings;
  for (const Neighbourhood& neighbours : neighbourhoods_of(curves)) {
    add_buildings(neighbours.curves, buildings);
  }
  return buildings;
}

Building::Building(std::span<const WallCurve> curves, const BuildingRules& rules)
    : rules_(rules), walls_(walls_along(curves, rules.style)) {
  raise_walls(walls_, rules.style);
  const int last = std::ranges::max(curves, {}, &WallCurve::last_storey).last_storey;
  for (int number = 0; number <= last; ++number) {
    storeys_.emplace_back(number, walls_, rules.labels, rules.style);
  }
  openings_ = place_openings(storeys_, rules.openings);
  const Region bounds = std::accumulate(curves.begin(), curves.end(), kNowhere,
                                        [](Region all, const WallCurve& one) { return hull(all, reach_of(one)); });
  for (const Stairwell& well : rules.stairwells) {
    if (std::ranges::any_of(well.loops, [&](const Loop& loop) { return touch(plan_bounds(loop), bounds); })) {
      stairwells_.push_back(&well);
    }
  }
}

}  // namespace croft
