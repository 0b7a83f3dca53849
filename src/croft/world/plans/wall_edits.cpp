#include "croft/world/plans/wall_edits.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "croft/algorithms/curves/segment_math.hpp"
#include "croft/core/paths.hpp"
#include "croft/world/edits/names.hpp"
#include "croft/world/edits/node_edits.hpp"
#include "croft/world/plans/opening_edits.hpp"
#include "croft/world/rules/rule_writer.hpp"

namespace croft::plans {
namespace {

constexpr Metres kShortestWall = 0.05;
constexpr Metres kNodeThickness = 0.2;
/// Walls that are this near to each other belong to one building.
constexpr Metres kTouching = 0.3;
/// An opening that is this near to a wall is in it.
constexpr Metres kInWall = 0.5;

template <class Test>
bool any_wall(std::span<const WrittenChain> chains, const Test& test) {
  return std::ranges::any_of(chains, [&](const WrittenChain& chain) {
    for (std::size_t wall = 0; wall < chain.wall_count(); ++wall) {
      if (test(chain.corners[wall].plan(), chain.end_of(wall).plan())) {
        return true;
      }
    }
    return false;
  });
}

bool touches(const WrittenBuilding& building, const WrittenChain& drawn) {
  return any_wall({&drawn, 1}, [&](Vec2 a, Vec2 b) {
    return any_wall(building.chains, [&](Vec2 c, Vec2 d) {
      return crossing_fraction(a, b, c, d) ||
             std::min({distance_to_wall(a, c, d), distance_to_wall(b, c, d), distance_to_wall(c, a, b),
                       distance_to_wall(d, a, b)}) < kTouching;
    });
  });
}

bool surrounds(const WrittenBuilding& building, Vec2 place) {
  constexpr Metres kFar = 1e4;
  return std::ranges::all_of(std::array<Vec2, 4>{{{kFar, 0}, {-kFar, 0}, {0, kFar}, {0, -kFar}}}, [&](Vec2 way) {
    return any_wall(building.chains,
                    [&](Vec2 a, Vec2 b) { return crossing_fraction(place, place + way, a, b).has_value(); });
  });
}

void check_lengths(const WrittenChain& chain) {
  if (chain.corners.size() < (chain.closed ? 3U : 2U) ||
      any_wall({&chain, 1}, [](Vec2 a, Vec2 b) { return length(b - a) < kShortestWall; })) {
    throw Error(fmt::format("a wall must be at least {} m long; put its corners further apart", kShortestWall));
  }
}

std::filesystem::path free_wall_file(const FileView& files, const std::filesystem::path& folder) {
  const auto is_taken = [&](const std::string& name) {
    return files.version(folder / (utf8_path(name + ".toml"))).has_value();
  };
  return folder / (utf8_path(free_name("walls", is_taken) + ".toml"));
}

std::string wall_file_text(const WrittenChain& chain, Metres level, std::optional<Metres> thickness) {
  Setting points{.kind = Setting::Kind::list, .key = "through"};
  for (const Vec3 corner : chain.corners) {
    Setting& point = points.items.emplace_back(Setting{.kind = Setting::Kind::list});
    set_coordinate(point, 0, corner.x);
    set_coordinate(point, 1, corner.y);
    set_coordinate(point, 2, level);
  }
  return fmt::format("format = {}\n{}{}{}", kWorldFormat, toml_entry(points), chain.closed ? "closed = true\n" : "",
                     thickness ? fmt::format("attributes = {{ thickness = {} }}\n", toml_number(*thickness)) : "");
}

Vec2 moved(Vec2 corner, std::span<const CornerMove> moves) {
  const auto found = std::ranges::find_if(moves, [&](auto move) { return length(move.from - corner) < kSameCorner; });
  return found != moves.end() ? found->to : corner;
}

// What is in a wall that only grows or shrinks stays where it is.
Vec2 carried(Vec2 place, Metres within, const WrittenBuilding& building, std::span<const CornerMove> moves) {
  const Metres nearest = distance_to_walls(place, building.chains);
  Vec2 result = place;
  any_wall(building.chains, [&](Vec2 a, Vec2 b) {
    const Metres gap = distance_to_wall(place, a, b);
    const Vec2 from = moved(a, moves);
    const Vec2 to = moved(b, moves);
    if (gap <= std::min(within, nearest + kSameCorner) && distance_to_wall(place, from, to) > gap + kSameCorner) {
      result = part_way(from, to, approach(a - place, b - place).fraction);
    }
    return result != place;
  });
  return result;
}

void write_points(Draft& draft, const WrittenChain& chain, Setting points) {
  draft.change(chain.file, {chain.path_of(chain.key), std::move(points)});
}

// The same curve, through other points.
void write_twin(Draft& draft, const WrittenWorld& world, const WrittenBuilding& building, const WrittenChain& chain,
                std::vector<Setting> points) {
  Setting twin = chain.curve;
  setting_in(twin, chain.key).items = std::move(points);
  std::erase_if(twin.items, [](const Setting& item) { return item.key == "id" || item.key == "seed"; });
  if (chain.node == nullptr) {
    draft.write(free_wall_file(world.files(), chain.file.parent_path()), toml_lines(twin));
    return;
  }
  twin.key = free_node_name(world, chain.node->id);
  append_node(draft, world, twin);
  append_wires(draft, *building.node, "curves", {"@" + twin.key});
}

// The last file of a folder takes its reader along, since that needs the folder.
FileView without_chain(const WrittenWorld& world, const WrittenBuilding& building, const WrittenChain& chain,
                       FileView files) {
  std::vector<std::string> gone;
  if (chain.node != nullptr) {
    gone.push_back(chain.node->id);
  } else {
    files = files.with(chain.file, std::nullopt);
    if (building.readers.size() == 1 && files.list(building.folder, ".toml").empty()) {
      gone = building.readers;
    }
  }
  const WrittenWorld now(world.file(), files);
  return delete_nodes(now, now.main(), gone, {});
}

FileView without_wall(const WrittenWorld& world, const WrittenBuilding& building, const WrittenChain& chain,
                      std::size_t wall) {
  if (chain.curve.find("holes") != nullptr) {
    throw Error(chain.points().where, "a curve with holes must stay closed; make each hole a curve of its own first");
  }
  Draft draft(world.files());
  std::vector<WrittenChain> others;
  std::ranges::copy_if(building.chains, std::back_inserter(others), [&](const auto& one) { return &one != &chain; });
  remove_openings(draft, building, [&](const WrittenOpening& opening) {
    const Metres gap = distance_to_wall(opening.at, chain.corners[wall].plan(), chain.end_of(wall).plan());
    return gap < std::min({kInWall, distance_to_walls(opening.at, building.chains) + kSameCorner,
                           distance_to_walls(opening.at, others) - kSameCorner});
  });
  if (chain.wall_count() == 1) {
    return without_chain(world, building, chain, draft.finished());
  }
  Setting points = chain.points();
  const auto cut = points.items.begin() + static_cast<std::ptrdiff_t>(wall) + 1;
  if (chain.closed) {
    std::ranges::rotate(points.items, cut);
    draft.change(chain.file, {chain.path_of({"closed"}), std::nullopt});
  } else if (wall == 0) {
    points.items.erase(points.items.begin());
  } else {
    if (wall + 1 < chain.wall_count()) {
      write_twin(draft, world, building, chain, {cut, points.items.end()});
    }
    points.items.erase(cut, points.items.end());
  }
  write_points(draft, chain, points);
  return draft.finished();
}

}  // namespace

Metres distance_to_wall(Vec2 place, Vec2 from, Vec2 to) {
  return std::sqrt(approach(from - place, to - place).squared_distance);
}

Metres distance_to_walls(Vec2 place, std::span<const WrittenChain> chains) {
  Metres nearest = kInfinity;
  any_wall(chains, [&](Vec2 a, Vec2 b) {
    nearest = std::min(nearest, distance_to_wall(place, a, b));
    return false;
  });
  return nearest;
}

Made draw_walls(const WrittenWorld& world, const NewWalls& walls) {
  constexpr double kLevelsInMetre = 20;
  const WrittenChain drawn{.corners = walls.corners, .closed = walls.closed};
  check_lengths(drawn);
  const std::vector<WrittenBuilding> buildings = buildings_in(world);
  auto host = std::ranges::find_if(buildings, [&](const WrittenBuilding& one) { return touches(one, drawn); });
  if (host == buildings.end() && !drawn.closed) {
    host = std::ranges::find_if(buildings, [&](const auto& one) { return surrounds(one, drawn.corners[0].plan()); });
  }
  Metres level = 0;
  std::optional<Metres> thickness;
  NewBuilding home;
  if (host == buildings.end()) {
    std::ranges::for_each(drawn.corners, [&](Vec3 corner) { level += corner.z; });
    level = std::round(kLevelsInMetre * level / static_cast<double>(drawn.corners.size())) / kLevelsInMetre;
    home = add_building(world, walls.style);
  } else {
    level = host->level();
    if (walls.style.thickness != number_in(&host->node->body, "thickness", kNodeThickness)) {
      thickness = walls.style.thickness;
    }
    home =
        host->folder.empty() ? add_folder_to(world, *host) : NewBuilding{world.files(), host->node->id, host->folder};
  }
  return {home.files.with(free_wall_file(home.files, home.folder), wall_file_text(drawn, level, thickness)),
          {home.name}};
}

FileView move_corners(const WrittenWorld& world, const WrittenBuilding& building, std::vector<CornerMove> moves) {
  const std::vector<CornerMove> given = moves;
  for (const WrittenChain& chain : building.chains) {
    for (const Vec3 corner : chain.corners) {
      moves.push_back({corner.plan(), carried(corner.plan(), kSameCorner, building, given)});
    }
  }
  Draft draft(world.files());
  for (WrittenChain chain : building.chains) {
    Setting points = chain.points();
    for (std::size_t index = 0; index < chain.corners.size(); ++index) {
      if (const Vec2 to = moved(chain.corners[index].plan(), moves); to != chain.corners[index].plan()) {
        chain.corners[index] = on_ground(to);
        set_coordinate(points.items[index], 0, to.x);
        set_coordinate(points.items[index], 1, to.y);
      }
    }
    if (!same_value(points, chain.points())) {
      check_lengths(chain);
      write_points(draft, chain, points);
    }
  }
  move_openings(draft, building, [&](Vec2 at) { return carried(at, kInWall, building, moves); });
  return draft.finished();
}

FileView delete_wall(const WrittenWorld& world, const WrittenBuilding& building, Vec2 from, Vec2 to) {
  for (const WrittenChain& chain : building.chains) {
    for (std::size_t wall = 0; wall < chain.wall_count(); ++wall) {
      if (length(chain.corners[wall].plan() - from) < kSameCorner &&
          length(chain.end_of(wall).plan() - to) < kSameCorner) {
        const bool is_last = building.chains.size() == 1 && chain.wall_count() == 1;
        return is_last ? delete_building(world, building) : without_wall(world, building, chain, wall);
      }
    }
  }
  throw Error("there is no wall between those corners; choose another");
}

FileView set_building_level(const WrittenWorld& world, const WrittenBuilding& building, Metres level) {
  Draft draft(world.files());
  const Metres rise = level - building.level();
  for (const WrittenChain& chain : building.chains) {
    Setting points = chain.points();
    for (std::size_t index = 0; index < chain.corners.size(); ++index) {
      set_coordinate(points.items[index], 2, chain.corners[index].z + rise);
    }
    write_points(draft, chain, points);
  }
  return draft.finished();
}

}  // namespace croft::plans
