#include "croft/output/navigation/navigation_mesh.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "croft/algorithms/mesh/mesh_builder.hpp"
#include "croft/formats/models/obj_file.hpp"
#include "croft/output/navigation/world_collision.hpp"

namespace croft {
namespace {

constexpr Metres kWidestTile = 32;
constexpr double kMostTiles = 1e5;
// Of a side: the tiles whose collision is held at once.
constexpr std::int64_t kTilesOfABlock = 8;

Walker walker_of(const World& world) {
  const NavigationSettings& given = world.navigation();
  return {given.radius, given.height, given.step, given.max_slope, given.resolution};
}

void add_block(World& world, const Window& block, AssetColliders& colliders, std::vector<WalkableTile>& tiles) {
  const Walker walker = walker_of(world);
  const WorldCollision collision(world, block.region().grown(walker.border()), colliders);
  const std::size_t first = tiles.size();
  tiles.resize(first + block.size());
  with_threads(world.evaluator().options().threads, [&] {
    parallel_for(block.size(), [&](std::size_t index) {
      world.evaluator().check_cancelled();
      const auto place = static_cast<std::int64_t>(index);
      const Region square = block.square(block.west + place % block.width(), block.south + place / block.width());
      std::vector<Obstacle> obstacles;
      collision.each_obstacle(square.grown(walker.border()), [&](const Obstacle& one) {
        obstacles.push_back(one);
        return true;
      });
      tiles[first + index] = walkable_tile(square, std::move(obstacles), walker);
    });
  });
}

class NavigationWriter final : public Writer {
 public:
  NavigationWriter(const std::filesystem::path& folder, std::span<const WalkableTile> tiles)
      : file_(folder / "navigation.obj") {
    for (const WalkableTile& tile : tiles) {
      const Vec2 middle = tile.square.center();
      file_.add(fmt::format("tile_{}_{}", square_index(middle.x, tile.square.width()),
                            square_index(middle.y, tile.square.width())),
                navigation_meshes({&tile, 1}, false)[0]);
    }
  }

  InOrder encode(const Chunk& /*chunk*/) override { return {}; }
  void finish() override { file_.finish(); }
  void publish() override { file_.publish(); }

 private:
  ObjFile file_;
};

}  // namespace

Metres navigation_tile_size(const World& world) {
  return world.settings().cell_size / std::ceil(world.settings().cell_size / kWidestTile);
}

std::vector<WalkableTile> navigation_in(World& world, const Region& region) {
  const Metres side = navigation_tile_size(world);
  if (region.area() / (side * side) > kMostTiles) {
    throw Error(
        fmt::format("the region has more than {:g} tiles of navigation mesh; take a part with --region", kMostTiles));
  }
  const Window all = Window::squares(region, side);
  AssetColliders colliders(world);
  std::vector<WalkableTile> tiles;
  for (std::int64_t j = all.south; j < all.north; j += kTilesOfABlock) {
    for (std::int64_t i = all.west; i < all.east; i += kTilesOfABlock) {
      add_block(world, overlap(all, {side, i, j, i + kTilesOfABlock, j + kTilesOfABlock}), colliders, tiles);
    }
  }
  std::erase_if(tiles, [](const WalkableTile& tile) { return tile.triangles.empty(); });
  std::ranges::sort(tiles, {}, [](const WalkableTile& tile) { return std::pair(tile.square.south, tile.square.west); });
  join_islands(tiles, walker_of(world));
  return tiles;
}

Meshes navigation_meshes(std::span<const WalkableTile> tiles, bool marks_islands) {
  std::vector<Material> materials{{.name = "walkable", .color = {0.02, 0.2, 0.5, 1}},
                                  {.name = "cut_off", .color = {0.75, 0.1, 0.01, 1}}};
  materials.resize(marks_islands ? 2 : 1);
  // Clear of the ground, which it follows only to within a voxel.
  const Vec3 lift{0, 0, marks_islands ? 0.15 : 0};
  ShapesMaker<Mesh> maker(Points{.size = 1});
  for (std::uint64_t id = 0; const WalkableTile& tile : tiles) {
    MeshBuilder builder(materials);
    for (std::size_t face = 0; face < tile.triangles.size(); ++face) {
      const auto& [a, b, c] = tile.triangles[face];
      builder.add_polygon(std::array{Corner{a + lift}, Corner{b + lift}, Corner{c + lift}},
                          marks_islands && tile.islands[face] > 0 ? 1 : 0);
    }
    maker.add(builder.finish(), 0, ++id);
  }
  return maker.finish();
}

std::unique_ptr<Writer> navigation_writer(const std::filesystem::path& folder, std::span<const WalkableTile> tiles) {
  return std::make_unique<NavigationWriter>(folder, tiles);
}

}  // namespace croft
