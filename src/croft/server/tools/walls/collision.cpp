#include "croft/server/tools/walls/collision.hpp"

#include <nlohmann/json.hpp>

#include "croft/output/navigation/navigation_mesh.hpp"
#include "croft/output/navigation/world_collision.hpp"

namespace croft::server {
namespace {

constexpr Metres kWidestHalf = 24, kNarrowestHalf = 3;
constexpr std::size_t kMostCollidingCorners = std::size_t{3} * 600'000;
constexpr Metres kHalfOfNavigation = 64;

using Corners = std::vector<std::array<float, 3>>;

void add_corners(const Triangle& triangle, const Region& region, Corners& corners) {
  for (const Vec3 corner : triangle) {
    corners.push_back(to_float3(corner - Vec3{region.west, region.south, 0}));
  }
}

}  // namespace

Json collision_near(const Version& version, const Json& given, Arrays& arrays) {
  const Vec2 at = vec2_from(given.at("at"));
  const OpenVersion open = open_version(version);
  AssetColliders colliders(open.world());
  for (Metres half = kWidestHalf; half >= kNarrowestHalf; half /= 2) {
    const Region region = Region{at.x, at.y, at.x, at.y}.grown(half);
    const WorldCollision collision(open.world(), region, colliders);
    Corners solids;
    Corners sheets;
    const auto has_room = [&] { return solids.size() + sheets.size() <= kMostCollidingCorners; };
    collision.each_obstacle(region, [&](const Obstacle& one) {
      add_corners(one.corners, region, one.kind == ObstacleKind::sheet ? sheets : solids);
      return has_room();
    });
    if (has_room()) {
      return {{"region", region_json(region)},  {"solids", arrays.add(solids)}, {"sheets", arrays.add(sheets)},
              {"passable", collision.passable}, {"version", version.number},    {"hasTerrain", collision.has_terrain}};
    }
  }
  throw Error(R"(there are too many triangles here to walk among; give the assets a "collider" such as "convex")");
}

Json navigation_near(const Version& version, const Json& given, Arrays& arrays) {
  const Vec2 at = vec2_from(given.at("at"));
  const OpenVersion open = open_version(version);
  const Region region = Region{at.x, at.y, at.x, at.y}.grown(kHalfOfNavigation);
  Corners largest;
  Corners others;
  for (const WalkableTile& tile : navigation_in(open.world(), region)) {
    for (std::size_t face = 0; face < tile.triangles.size(); ++face) {
      add_corners(tile.triangles[face], region, tile.islands[face] == 0 ? largest : others);
    }
  }
  return {{"region", region_json(region)},
          {"largest", arrays.add(largest)},
          {"others", arrays.add(others)},
          {"version", version.number}};
}

}  // namespace croft::server
