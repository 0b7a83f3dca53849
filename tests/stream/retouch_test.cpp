#include "croft/stream/retouch.hpp"

#include <gtest/gtest.h>

#include "croft/engine/memory_cache.hpp"
#include "croft/stream/cell_source.hpp"
#include "support/world_folder.hpp"

namespace croft {
namespace {

constexpr std::string_view kRetouchedWorld = R"toml(format = 1
[world]
bounds = [-96, -96, 96, 96]
spacing = 2
cell_size = 48
[materials]
grass = { color = "#587a36" }
rock = { color = "#888" }
[nodes]
hills = { type = "noise", wavelength = 90, range = [0, 12] }
ground = { type = "sculpt", base = "@hills" }
steep = { type = "slope", terrain = "@ground" }
soft = { type = "blur", mask = "@steep", sigma = 5 }
land = { type = "terrain", height = "@ground", materials = { grass = 1, rock = "@soft > 15 or @woods > 0.5" } }
woodland = { type = "forest", ground = "@ground", layers = "mask" }
seeds = { type = "scatter", surface = "@ground", density = 0.03, mask = "1 - @woods" }
moved = { type = "transform", points = "@seeds", offset = [13, -7, 0] }
gentle = { type = "filter", points = "@moved", where = "@soft < 12" }
apart = { type = "prune", points = "@gentle", min_distance = 3 }
stones = { type = "spawn", points = "@apart", assets = "spruce", cell_size = 24 }
[[layers]]
name = "woods"
mask = "x > 20"
settings = { gap = 4 }
)toml";

std::vector<Cell> every_cell(WorldSource& source) {
  std::vector<CellName> names;
  for (const Window& grid : source.grids()) {
    for (std::int64_t index = 0; index < grid.width() * grid.height(); ++index) {
      names.push_back({grid.spacing, grid.west + index % grid.width(), grid.south + index / grid.width()});
    }
  }
  return source.make(names, {});
}

Digest digest_of_cell(const Cell& cell) {
  Digest digest;
  for (const Chunk& chunk : cell.chunks) {
    std::ranges::for_each(chunk.instances, [&](const InstanceBatch& batch) { digest.add_instances(batch.points); });
    for (const TerrainPatch& patch : chunk.terrain) {
      digest.add_samples(patch.heights);
      std::ranges::for_each(patch.weights, [&](const auto& entry) { digest.add_samples(entry.second); });
    }
  }
  return digest;
}

WorldOptions with_memory() { return {.evaluation = {.memory = std::make_shared<MemoryCache>()}}; }

TEST(Retouch, GivesEachCellAsAFreshBuildHasIt) {
  const test::WorldFolder folder;
  folder.write("world.toml", kRetouchedWorld);
  FileView files;
  WorldSource open(read_document(folder.path(), files), with_memory());
  std::vector<Cell> cells = every_cell(open);
  for (std::uint64_t dab = 0; dab < 12; ++dab) {
    const Random random{mix(dab)};
    const Vec2 place = dab < 2 ? Vec2{48, 0} : Vec2{200 * random.fraction(0) - 100, 200 * random.fraction(1) - 100};
    const bool sculpts = dab % 2 == 0;
    const Brush brush{
        sculpts ? BrushKind::raise : BrushKind::paint, {place}, 9, 1, 0.5, sculpts ? 8 : place.x < 20 ? 1 : 0};
    const Brushed brushed = apply_brush(open.world(), files, sculpts ? "ground" : "woods", brush);
    files = brushed.files;
    const Retouch retouch(open.world(), brushed);
    WorldSource fresh(read_document(folder.path(), files), {});
    std::size_t untouched = 0;
    for (std::size_t index = 0; const Cell& exact : every_cell(fresh)) {
      Cell& cell = cells[index++];
      retouch.bears_on(cell.name) ? retouch.apply(cell.chunks) : void(++untouched);
      ASSERT_EQ(digest_of_cell(cell), digest_of_cell(exact)) << "dab " << dab << ", cell " << index;
    }
    EXPECT_GT(untouched, 0U);
  }
}

TEST(Retouch, RunsNoWholeAreaNodeAgain) {
  const test::WorldFolder folder;
  folder.replace(R"(height = "@ground")", R"(height = "@eroded")");
  folder.replace("[nodes]", "[nodes]\neroded = { type = \"erode\", terrain = \"@ground\", area = [0, 0, 256, 256] }");
  WorldSource open(read_document(folder.path()), with_memory());
  every_cell(open);
  const auto erosion_far_from_brush = [&] {
    const std::deque<Step>& steps = open.world().plan().steps;
    const auto step = std::ranges::find(steps, "eroded", &Step::node) - steps.begin();
    return open.world().evaluator().keys().of({static_cast<std::size_t>(step), 0}, {200, 200, 250, 250});
  };
  const Signature before = erosion_far_from_brush();
  const Brushed brushed = apply_brush(open.world(), "ground", {BrushKind::raise, {{128, 128}}, 60, 1, 0.5, 40});
  const Retouch retouch(open.world(), brushed);
  EXPECT_EQ(erosion_far_from_brush(), before);
  WorldSource fresh(read_document(folder.path(), brushed.files), with_memory());
  EXPECT_NE(fresh.key({64, 3, 3, 4, 4}), open.key({64, 3, 3, 4, 4}));
}

}  // namespace
}  // namespace croft
