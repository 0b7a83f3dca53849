#include "croft/algorithms/navigation/walkable_tile.hpp"

#include <recastnavigation/Recast.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <memory>
#include <numeric>

#include "croft/algorithms/blocks/disjoint_sets.hpp"
#include "croft/core/error.hpp"
#include "croft/core/maths.hpp"

namespace croft {
namespace {

constexpr int kCornersOfAPolygon = 6;
constexpr double kLayersOfAVoxel = 3;
// In voxels: the smallest island that is kept, what is merged into a neighbour, and how closely edges are followed.
constexpr int kSmallestRegion = 16, kMergedRegion = 400;
constexpr float kEdgeError = 1.1F, kSampleDistance = 6;
constexpr Metres kOnTheEdge = 1e-3;

// Recast sees only surfaces, so it would walk about inside a large solid.
bool is_in_solid(Vec3 place, std::span<const Obstacle> obstacles) {
  // Off the diagonals of boxes.
  const Vec2 at = place.plan() + Vec2{1.3e-4, 0.7e-4};
  int depth = 0;
  for (const auto& [corners, kind] : obstacles) {
    if (kind != ObstacleKind::solid) {
      continue;
    }
    const auto& [a, b, c] = corners;
    const Vec3 shares{cross(b.plan() - at, c.plan() - at), cross(c.plan() - at, a.plan() - at),
                      cross(a.plan() - at, b.plan() - at)};
    const bool faces_up = std::min({shares.x, shares.y, shares.z}) > 0;
    if ((faces_up || std::max({shares.x, shares.y, shares.z}) < 0) &&
        dot(shares, {a.z, b.z, c.z}) / (shares.x + shares.y + shares.z) > place.z) {
      depth += faces_up ? 1 : -1;
    }
  }
  return depth > 0;
}

// Recast's axes are east, up and north, from `origin_`.
class Voxels {
 public:
  Voxels(const Region& square, std::span<const Obstacle> obstacles, const Walker& walker)
      : obstacles_(obstacles),
        walker_(walker),
        across_(static_cast<int>(std::ceil(square.width() / walker.resolution))),
        side_(square.width() / across_),
        eroded_(static_cast<int>(std::ceil(walker.radius / side_ - 1e-2))) {
    Box all;
    for (const Obstacle& obstacle : obstacles) {
      std::ranges::for_each(obstacle.corners, [&](Vec3 corner) { all.include(corner); });
    }
    tall_ = all.size().z + 2 * walker.resolution;
    layer_ = std::max(walker.resolution / kLayersOfAVoxel, tall_ / (RC_SPAN_MAX_HEIGHT - 8));
    origin_ = {square.west, square.south, (std::floor(all.min.z / layer_) - 0.5) * layer_};
  }

  void add_to(WalkableTile& tile) {
    rcCompactHeightfield open;
    rcContourSet contours;
    rcPolyMesh polygons;
    const std::unique_ptr<rcPolyMeshDetail, decltype(&rcFreePolyMeshDetail)> detail(rcAllocPolyMeshDetail(),
                                                                                    rcFreePolyMeshDetail);
    const auto side = static_cast<float>(side_);
    const bool is_made = find_open(open) && rcErodeWalkableArea(&context_, eroded_, open) &&
                         rcBuildDistanceField(&context_, open) &&
                         rcBuildRegions(&context_, open, border(), kSmallestRegion, kMergedRegion) &&
                         rcBuildContours(&context_, open, kEdgeError, 0, contours) &&
                         rcBuildPolyMesh(&context_, contours, kCornersOfAPolygon, polygons) &&
                         rcBuildPolyMeshDetail(&context_, polygons, open, kSampleDistance * side, side, *detail);
    if (!is_made) {
      throw Error(R"(a tile of the navigation mesh is too intricate; raise "resolution" in [navigation])");
    }
    std::vector<std::vector<Triangle>> parts(polygons.npolys);
    for (int polygon = 0; polygon < polygons.npolys; ++polygon) {
      parts[polygon] = triangles_of(*detail, polygon);
    }
    blocks::DisjointSets sets(parts.size());
    for (std::uint32_t polygon = 0; polygon < parts.size(); ++polygon) {
      for (const unsigned short other :
           std::span(polygons.polys + (2 * polygon + 1) * std::size_t{kCornersOfAPolygon}, kCornersOfAPolygon)) {
        if (other < parts.size() && !parts[polygon].empty() && !parts[other].empty()) {
          sets.join(polygon, other);
        }
      }
    }
    std::map<std::uint32_t, std::uint32_t> numbers;
    for (std::uint32_t polygon = 0; polygon < parts.size(); ++polygon) {
      for (const Triangle& triangle : parts[polygon]) {
        tile.triangles.push_back(triangle);
        tile.islands.push_back(numbers.try_emplace(sets.least(polygon), numbers.size()).first->second);
      }
    }
  }

 private:
  int border() const { return eroded_ + 3; }

  bool find_open(rcCompactHeightfield& open) {
    const auto beyond = static_cast<float>(border() * side_);
    const auto far = static_cast<float>((across_ + border()) * side_);
    const std::array low{-beyond, 0.0F, -beyond};
    const std::array high{far, static_cast<float>(tall_ + 2 * layer_), far};
    const int height = std::max(static_cast<int>(std::ceil(walker_.height / layer_ - 1e-6)), 3);
    const auto climb = static_cast<int>(std::floor(walker_.step / layer_ + 1e-6));
    const double flattest = maths::cos(walker_.max_slope / kDegreesPerRadian) - 1e-9;
    std::vector<float> corners;
    std::vector<unsigned char> areas;
    for (const auto& [triangle, kind] : obstacles_) {
      for (const Vec3 corner : triangle) {
        const auto [east, north, up] = to_float3(corner - origin_);
        corners.insert(corners.end(), {east, up, north});
      }
      const double upward = normal_of(triangle).z;
      areas.push_back((kind == ObstacleKind::sheet ? std::abs(upward) : upward) >= flattest ? RC_WALKABLE_AREA
                                                                                            : RC_NULL_AREA);
    }
    rcHeightfield solid;
    const int size = across_ + 2 * border();
    if (!rcCreateHeightfield(&context_, solid, size, size, low.data(), high.data(), static_cast<float>(side_),
                             static_cast<float>(layer_)) ||
        !rcRasterizeTriangles(&context_, corners.data(), areas.data(), static_cast<int>(areas.size()), solid, climb)) {
      return false;
    }
    rcFilterLowHangingWalkableObstacles(&context_, climb, solid);
    rcFilterLedgeSpans(&context_, height, climb, solid);
    rcFilterWalkableLowHeightSpans(&context_, height, solid);
    return rcBuildCompactHeightfield(&context_, height, climb, solid, open);
  }

  // None if it lies in a solid.
  std::vector<Triangle> triangles_of(const rcPolyMeshDetail& detail, std::size_t polygon) const {
    const std::span part(detail.meshes + 4 * polygon, 4);
    std::vector<Triangle> triangles;
    for (std::size_t face = part[2]; face < part[2] + part[3]; ++face) {
      Triangle triangle;
      for (std::size_t corner = 0; corner < 3; ++corner) {
        const float* place = detail.verts + 3 * (std::size_t{part[0]} + detail.tris[4 * face + corner]);
        // Recast lifts its detail by a layer.
        triangle.at(corner) = origin_ + Vec3{place[0], place[2], place[1] - layer_};
      }
      if (normal_of(triangle).z < 0) {
        std::swap(triangle[1], triangle[2]);
      }
      if (area_of(triangle) > 0) {
        triangles.push_back(triangle);
      }
    }
    if (!triangles.empty()) {
      const auto [a, b, c] = std::ranges::max(triangles, {}, [](const Triangle& one) { return area_of(one); });
      triangles.resize(
          is_in_solid((a + b + c) * (1.0 / 3) + Vec3{0, 0, walker_.height / 2}, obstacles_) ? 0 : triangles.size());
    }
    return triangles;
  }

  std::span<const Obstacle> obstacles_;
  Walker walker_;
  int across_;
  Metres side_;
  int eroded_;
  Metres tall_ = 0, layer_ = 0;
  Vec3 origin_;
  rcContext context_{false};
};

// An edge of a triangle that lies on a tile's side. Of each end: how far along the side it is, and how high.
struct Gate {
  Vec2 from, to;
  std::uint32_t island = 0;

  Metres height_at(Metres along) const { return from.y + (to.y - from.y) * (along - from.x) / (to.x - from.x); }
};

// The gates on the two sides of each side, by its middle in half tiles.
using Sides = std::map<std::pair<std::int64_t, std::int64_t>, std::array<std::vector<Gate>, 2>>;

void add_gates(const WalkableTile& tile, Vec3 a, Vec3 b, std::uint32_t island, Sides& sides) {
  const Region& square = tile.square;
  for (const Vec2 out : {Vec2{1, 0}, Vec2{0, 1}, Vec2{-1, 0}, Vec2{0, -1}}) {
    const Vec2 middle = square.center() + out * (square.width() / 2);
    const auto is_on = [&](Vec3 end) { return std::abs(dot(end.plan() - middle, out)) < kOnTheEdge; };
    const auto end_of = [&](Vec3 end) { return Vec2{out.x != 0 ? end.y : end.x, end.z}; };
    if (is_on(a) && is_on(b)) {
      const bool ascends = end_of(a).x < end_of(b).x;
      sides[{std::llround(2 * middle.x / square.width()), std::llround(2 * middle.y / square.width())}]
          .at(out.x + out.y > 0 ? 0 : 1)
          .push_back({end_of(ascends ? a : b), end_of(ascends ? b : a), island});
    }
  }
}

void join_through(const Sides& sides, Metres climb, blocks::DisjointSets& sets) {
  for (const auto& [middle, gates] : sides) {
    for (const Gate& one : gates[0]) {
      for (const Gate& other : gates[1]) {
        const Range shared{std::max(one.from.x, other.from.x), std::min(one.to.x, other.to.x)};
        if (shared.high - shared.low > 10 * kOnTheEdge &&
            std::abs(one.height_at(shared.at(0.5)) - other.height_at(shared.at(0.5))) <= climb) {
          sets.join(one.island, other.island);
        }
      }
    }
  }
}

}  // namespace

WalkableTile walkable_tile(const Region& square, std::vector<Obstacle> obstacles, const Walker& walker) {
  WalkableTile tile{square};
  // Where spans meet, the later one decides.
  std::ranges::sort(obstacles, {}, [](const Obstacle& one) {
    const auto& [a, b, c] = one.corners;
    return std::tuple(a.z, a.x, a.y, b.x, b.y, b.z, c.x, c.y, c.z, one.kind);
  });
  if (!obstacles.empty()) {
    Voxels(square, obstacles, walker).add_to(tile);
  }
  return tile;
}

void join_islands(std::vector<WalkableTile>& tiles, const Walker& walker) {
  Sides sides;
  std::uint32_t count = 0;
  for (WalkableTile& tile : tiles) {
    const std::uint32_t first = count;
    for (std::size_t face = 0; face < tile.triangles.size(); ++face) {
      tile.islands[face] += first;
      count = std::max(count, tile.islands[face] + 1);
      for (std::size_t corner = 0; corner < 3; ++corner) {
        add_gates(tile, tile.triangles[face].at(corner), tile.triangles[face].at((corner + 1) % 3), tile.islands[face],
                  sides);
      }
    }
  }
  blocks::DisjointSets sets(count);
  // The triangles on either side follow the ground to within a voxel.
  join_through(sides, walker.step + walker.resolution, sets);
  std::vector<double> areas(count);
  for (const WalkableTile& tile : tiles) {
    for (std::size_t face = 0; face < tile.triangles.size(); ++face) {
      areas[sets.least(tile.islands[face])] += area_of(tile.triangles[face]);
    }
  }
  std::vector<std::uint32_t> order(count);
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater(), [&](std::uint32_t island) { return areas[island]; });
  std::vector<std::uint32_t> ranks(count);
  for (std::uint32_t rank = 0; rank < count; ++rank) {
    ranks[order[rank]] = rank;
  }
  for (WalkableTile& tile : tiles) {
    std::ranges::for_each(tile.islands, [&](std::uint32_t& island) { island = ranks[sets.least(island)]; });
  }
}

}  // namespace croft
