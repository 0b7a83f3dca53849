#include "croft/world/painting.hpp"

#include <fmt/core.h>
#include <gmock/gmock.h>

#include <cmath>

#include "croft/algorithms/raster/filled_raster.hpp"
#include "croft/core/files.hpp"
#include "croft/formats/png_writer.hpp"
#include "croft/nodes/brushed_raster.hpp"
#include "support/error_text.hpp"
#include "support/scratch_folder.hpp"

namespace croft::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using enum BrushKind;

class Painting : public testing::Test {
 protected:
  Painting() { write_world(); }

  void write_world(std::string_view base = "20 + x / 8", double spacing = 1) {
    write_file(folder / "world.toml", fmt::format(R"toml(format = 1
world = {{ bounds = [-64, -64, 64, 64], spacing = {}, cell_size = 48 }}
assets.pine = {{ primitive = "cone", size = [2, 2, 6] }}
layers = [{{ name = "wood", mask = "x > 0" }}]
[nodes]
ground = {{ type = "sculpt", base = "{}" }}
land = {{ type = "terrain", height = "@ground" }}
mask = {{ type = "paint", base = "if(y < 0, 0.75, 0.25)" }}
soil = {{ type = "paint", base = 2 }}
bare = {{ type = "paint" }}
off = {{ type = "paint", base = "@mask", bypass = true }}
sown = {{ type = "scatter", surface = "@ground", density = 0.02 }}
trees = {{ type = "spawn", points = "@sown", assets = {{ pine = 1 }} }}
)toml",
                                                  spacing, base));
    reopen({});
  }

  void reopen(const FileView& files) { world.emplace(read_document(folder.path(), files), WorldOptions{}); }

  Brushed brush(std::string_view target, const Brush& stroke) {
    const Brushed brushed = apply_brush(*world, target, stroke);
    reopen(brushed.files);
    return brushed;
  }
  void save() { reopen(world->settings().files.saved()); }
  std::string refusal(std::string_view target, const Brush& stroke) {
    return error_text([&] { brush(target, stroke); });
  }

  Slot slot(std::string_view node) { return world->wire(node).items[0].slot; }
  Raster raster(std::string_view node, const Region& region = {-64, -64, 64, 64}) {
    const auto read = std::get<Raster>(world->evaluator().read(slot(node), region));
    EXPECT_EQ(find_defect(read), std::nullopt);
    return read;
  }
  float at(std::string_view node, double x, double y) {
    const Raster one = raster(node, {x, y, x + 0.01, y + 0.01});
    return one.row(one.window().south)[0];
  }
  std::uint64_t key(std::string_view node, const Region& region) {
    const std::size_t step = slot(node).step;
    return world->plan().steps[step].content(region);
  }
  std::vector<std::string> names_in(const std::string& inner) {
    std::vector<std::string> names;
    for (const auto& entry : std::filesystem::directory_iterator(folder / inner)) {
      names.push_back(entry.path().filename());
    }
    std::ranges::sort(names);
    return names;
  }

  template <class Expected>
  void expect_everywhere(std::string_view node, double tolerance, const Expected& expected) {
    const Raster all = raster(node);
    const Window& window = all.window();
    for (std::int64_t j = window.south; j < window.north; ++j) {
      for (std::int64_t i = window.west; i < window.east; ++i) {
        ASSERT_NEAR(all.at(i, j), expected(window.place(i), window.place(j)), tolerance) << i << ", " << j;
      }
    }
  }

  ScratchFolder folder;
  std::optional<World> world;
};

double faded(double distance, double radius, double falloff) {
  const double t = std::clamp((radius - distance) / (radius * falloff), 0.0, 1.0);
  return t * t * (3 - 2 * t);
}

TEST_F(Painting, ADabOnTheCornerOfFourCellsCracksNothing) {
  brush("ground", {raise, {{0, 0}}, 16, 1, 1, 5});
  const Brushed brushed = brush("ground", {smooth, {{0, 0}}, 16});
  save();
  EXPECT_THAT(names_in("sculpt/ground"), ElementsAre("-1_-1.exr", "-1_0.exr", "0_-1.exr", "0_0.exr", "tiles.toml"));
  EXPECT_TRUE(brushed.touched.contains(Region{}.grown(16)) && Region{}.grown(20).contains(brushed.touched));

  const Raster whole = raster("ground");
  for (const Vec2 corner : {Vec2{-48, -48}, Vec2{0, -48}, Vec2{-48, 0}, Vec2{0, 0}}) {
    reopen({});
    const Raster cell = raster("ground", {corner.x, corner.y, corner.x + 49, corner.y + 49});
    for (std::int64_t j = cell.window().south; j < cell.window().north; ++j) {
      ASSERT_TRUE(std::ranges::equal(cell.row(j), whole.cropped(cell.window()).row(j)));
    }
  }
  for (int j = -63; j < 64; ++j) {
    for (int i = -63; i < 64; ++i) {
      const double rise = whole.at(i, j) - (20 + i / 8.0);
      ASSERT_TRUE(i * i + j * j < 16 * 16 || rise == 0) << i << ", " << j;
      // The four files meet as the dab's own symmetry demands.
      ASSERT_NEAR(rise, whole.at(-i, -j) - (20 - i / 8.0), 1e-5) << i << ", " << j;
    }
  }
  EXPECT_GT(whole.at(0, 0), 24);
}

TEST_F(Painting, SculptingSurvivesAChangeOfBaseHeightAndTreesFollow) {
  brush("ground", {raise, {{10, 5}}, 20, 0.5, 0.5, 8});
  brush("ground", {lower, {{-40, 30}}, 10, 1, 1, 3});
  save();
  const auto rise = [](double x, double y) {
    return 4 * faded(std::hypot(x - 10, y - 5), 20, 0.5) - 3 * faded(std::hypot(x + 40, y - 30), 10, 1);
  };
  expect_everywhere("ground", 1e-5, [&](double x, double y) { return 20 + x / 8 + rise(x, y); });
  write_world("100 - y / 4");
  expect_everywhere("ground", 1e-5, [&](double x, double y) { return 100 - y / 4 + rise(x, y); });
  const auto trees = std::get<Points>(world->evaluator().read(slot("trees"), {4, -1, 16, 11}));
  ASSERT_GT(trees.size, 0);
  for (std::size_t row = 0; row < trees.size; ++row) {
    EXPECT_NEAR(trees.position(row).z, 104 - trees.position(row).y / 4, 1e-4);
  }
}

TEST_F(Painting, PaintAddsAndRemovesAndErasingGoesBackToTheGenerated) {
  brush("mask", {paint, {{-20, 0}}, 10, 0.8});
  brush("mask", {paint, {{-14, 0}}, 10, 1, 0.5, 0});
  const auto painted = [](double x, double y) {
    const double first = std::lerp(y < 0 ? 0.75 : 0.25, 1, 0.8 * faded(std::hypot(x + 20, y), 10, 0.5));
    return std::lerp(first, 0, faded(std::hypot(x + 14, y), 10, 0.5));
  };
  expect_everywhere("mask", 1e-4, painted);
  EXPECT_EQ(at("mask", -14, -1), 0);
  brush("mask", {erase, {{-15, 3}}, 9, 0.5});
  expect_everywhere("mask", 1e-4, [&](double x, double y) {
    return std::lerp(painted(x, y), y < 0 ? 0.75 : 0.25, 0.5 * faded(std::hypot(x + 15, y - 3), 9, 0.5));
  });
  EXPECT_FALSE(std::filesystem::exists(folder / "paint"));
  EXPECT_THAT(world->evaluator().warnings(), IsEmpty());
}

TEST_F(Painting, ATileThatReturnsToBlankIsDeleted) {
  for (const std::string target : {"mask", "ground"}) {
    const std::string inner = target == "mask" ? "paint/mask" : "sculpt/ground";
    brush(target, {raise, {{-20, 20}, {20, 20}}, 4});
    save();
    EXPECT_EQ(names_in(inner).size(), 3);
    brush(target, {erase, {{-30, 20}}, 31, 1, 0});
    brush(target, {erase, {{-1, 10}, {-1, 30}}, 1, 1, 0});
    save();
    EXPECT_EQ(names_in(inner).size(), 2);
    for (int dab = 0; dab < 40; ++dab) {
      brush(target, {erase, {{10, 20}}, 40, 0.3});
    }
    EXPECT_EQ(brush(target, {erase, {{10, 20}}, 40}).tiles, 0);
    save();
    EXPECT_THAT(names_in(inner), IsEmpty());
  }
}

TEST_F(Painting, FaintDabsAddUpToExactlyTheValue) {
  FileView files = brush("mask", {paint, {{5, 5}}, 3, 1, 0, 0}).files;
  for (int dab = 0; dab < 60; ++dab) {
    files = apply_brush(*world, files, "mask", {paint, {{5, 5}, {15, 5}}, 3, 0.2}).files;
  }
  reopen(files);
  EXPECT_EQ(at("mask", 5, 5), 1);
  EXPECT_EQ(at("mask", 15, 5), 1);
}

TEST_F(Painting, AStrokeIsEvenAndTouchesOnlyTilesNearIt) {
  brush("bare", {paint, {{-50, -50}, {50, -50}, {50, 40}, {50, -20}}, 6, 0.5, 1});
  expect_everywhere("bare", 1e-4, [](double x, double y) {
    const double distance = std::min(std::hypot(x - std::clamp(x, -50.0, 50.0), y + 50),
                                     std::hypot(x - 50, y - std::clamp(y, -50.0, 40.0)));
    return 0.5 * faded(distance, 6, 1);
  });
  EXPECT_EQ(brush("mask", {paint, {{10, 70}, {10 + 128 * 20, 70 + 128 * 20}}, 2}).tiles, 41);
  EXPECT_EQ(at("mask", 1010, 1070), 1);
}

TEST_F(Painting, FlattenAndSmoothWorkOnWhatIsShown) {
  EXPECT_EQ(brush("ground", {flatten, {{8, 30}, {40, 30}}, 6}).value, 21);
  EXPECT_EQ(at("ground", 40, 32), 21);
  brush("ground", {paint, {{8, -30}}, 6, 0.5, 0.5, 31});
  EXPECT_EQ(at("ground", 8, -30), 26);

  // Two boxes of three samples spread a spike as 1 2 3 2 1 along each axis, and leave a plane alone.
  brush("ground", {raise, {{-30, 0}}, 0.5, 1, 0, 81});
  brush("ground", {smooth, {{-30, 0}}, 8});
  EXPECT_NEAR(at("ground", -30, 0) - 16.25, 9, 1e-5);
  EXPECT_NEAR(at("ground", -29, -2) - 16.375, 2, 1e-5);
  EXPECT_NEAR(at("ground", -30, 3), 16.25, 1e-5);

  brush("mask", {smooth, {{0, 0}}, 8});
  EXPECT_NEAR(at("mask", 0, 0), 0.25 + 0.5 * 3 / 9, 1e-4);
  brush("mask", {lower, {{30, 0}}, 8, 1, 0.5, 0.5});
  EXPECT_NEAR(at("mask", 30, -1), 0.25, 1e-4);
  EXPECT_EQ(at("mask", 30, 0), 0);
  brush("mask", {flatten, {{-30, -9}, {-30, 9}}, 4});
  EXPECT_NEAR(at("mask", -30, 9), 0.75, 1e-4);
}

TEST_F(Painting, IdsAreNeverBlended) {
  brush("soil", {id, {{0, 0}}, 10, 0.3, 1, 255});
  brush("soil", {id, {{10, 0}}, 5, 1, 1, 0});
  brush("soil", {erase, {{-10, 0}}, 5, 0.1});
  save();
  const auto ids = [](double x, double y) {
    const auto within = [&](double east, double radius) { return (x - east) * (x - east) + y * y <= radius * radius; };
    return within(10, 5) ? 0 : within(0, 10) && !within(-10, 5) ? 255 : 2;
  };
  expect_everywhere("soil", 0, ids);
  write_world("0 * x", 0.75);
  expect_everywhere("soil", 0, [&](double x, double y) { return ids(std::floor(x + 0.5), std::floor(y + 0.5)); });
}

TEST_F(Painting, EditsStayInPlaceWhenTheSpacingChanges) {
  brush("ground", {raise, {{3, -2}}, 30, 1, 1, 6});
  brush("mask", {paint, {{3, 30}}, 25, 1, 1});
  save();
  for (const double spacing : {0.5, 1.5, 16.0}) {
    write_world("7 + 0 * x", spacing);
    expect_everywhere("ground", 0.02,
                      [](double x, double y) { return 7 + 6 * faded(std::hypot(x - 3, y + 2), 30, 1); });
    expect_everywhere("mask", 0.004, [](double x, double y) {
      return std::lerp(y < 0 ? 0.75 : 0.25, 1, faded(std::hypot(x - 3, y - 30), 25, 1));
    });
  }
  write_world("x / 2", 4);
  brush("ground", {flatten, {{3, -2}}, 10, 1, 0, 50});
  save();
  write_world("x / 2", 1);
  EXPECT_NEAR(at("ground", 5, -3), 50, 1e-4);
}

TEST_F(Painting, ADabOutdatesOnlyTheBlocksNearIt) {
  const Region near{32, 32, 63, 63};
  const Region beside{64, 32, 95, 63};
  const std::uint64_t blank = key("mask", near);
  brush("mask", {paint, {{48, 48}}, 8});
  const std::uint64_t first = key("mask", near);
  EXPECT_NE(first, blank);
  EXPECT_EQ(key("mask", beside), blank);
  EXPECT_EQ(key("mask", kEverywhere), first);
  brush("mask", {paint, {{80, 48}}, 8});
  EXPECT_EQ(key("mask", near), first);
  EXPECT_THAT(key("mask", beside), testing::Not(testing::AnyOf(blank, first)));
  EXPECT_NE(key("mask", {32, 32, 72, 63}), first);
  save();
  reopen({});
  EXPECT_EQ(key("mask", near), first);
}

TEST_F(Painting, OnlyTheTilesThatARegionNeedsAreRead) {
  brush("mask", {paint, {{10, 10}}});
  save();
  write_file(folder / "paint/mask/5_5.png", "version https://git-lfs");
  reopen({});
  EXPECT_EQ(at("mask", 10, 10), 1);
  EXPECT_NE(key("mask", {0, 0, 64, 64}), 0);
  EXPECT_THAT(error_text([&] { at("mask", 650, 650); }), HasSubstr("5_5.png: is a Git LFS pointer"));

  const Raster base = filled_raster({1, 40, 40, 300, 300});
  const Raster handed = with_tiles(base, TileFolder({}, folder / "paint/mask", false), {});
  EXPECT_EQ(handed.row(40).data(), base.row(40).data());
}

TEST_F(Painting, ALayerIsPaintedByItsName) {
  brush("wood", {paint, {{-20, 0}}});
  brush("wood", {paint, {{20, 0}}, 8, 1, 0.5, 0});
  save();
  EXPECT_EQ(at("wood", -20, 0), 1);
  EXPECT_EQ(at("wood", 20, 0), 0);
  EXPECT_EQ(at("wood", 40, 0), 1);
  EXPECT_EQ(names_in("paint/wood").size(), 5);
}

TEST_F(Painting, AFolderIsKnownByItsListOrByItsTiles) {
  write_world("0 * x", 2);
  brush("bare", {paint, {{300, 10}}});
  save();
  const auto description = folder / "paint/bare/tiles.toml";
  EXPECT_EQ(read_file(description), "format = 1\nholds = \"mask\"\nspacing = 2\n");
  const auto problem = [&](std::string_view text) {
    write_file(description, text);
    reopen({});
    return error_text([&] { at("bare", 300, 10); });
  };
  write_world("0 * x", 1);
  EXPECT_THAT(problem("format = 2\n"), HasSubstr("tiles.toml:1: node \"bare\": format 2 is unknown"));
  EXPECT_THAT(problem("format = 1\nholds = 'mask'\nspacing = 0"), HasSubstr("tiles.toml:3"));
  EXPECT_THAT(problem("format = 1\nholds = 'offsets'\nspacing = 2"), HasSubstr("holds the tiles of a sculpt node"));
  EXPECT_THAT(problem("format = 1\nholds = 'ids'\nspacing = 2"),
              HasSubstr(R"(1_0.png: holds "mask" at a spacing of 2 m, but its folder holds "ids")"));
  std::filesystem::remove(description);
  reopen({});
  EXPECT_EQ(at("bare", 300, 10), 1);

  write_file(folder / "paint/bare/1_0.png", encode_png({128, 128, std::vector(kBrushTileSize, Pixel{255, 255, 255})}));
  reopen({});
  EXPECT_THAT(error_text([&] { at("bare", 300, 10); }), HasSubstr("add the file tiles.toml"));
  EXPECT_EQ(problem("format = 1\nholds = 'mask'\nspacing = 2"), "no error");
  EXPECT_EQ(at("bare", 500, 250), 1);
  EXPECT_THAT(world->evaluator().warnings().at(0).text(), HasSubstr("1_0.png: has no transparency"));
}

TEST_F(Painting, RefusesWhatHasNoMeaning) {
  const std::vector<Vec2> here{{0, 0}};
  EXPECT_THAT(refusal("wod", {paint, here}), HasSubstr(R"(did you mean "wood"?)"));
  EXPECT_THAT(refusal("sown", {paint, here}), HasSubstr("is not a layer, a paint node or a sculpt node"));
  EXPECT_THAT(refusal("off", {paint, here}), HasSubstr("bypassed"));
  EXPECT_THAT(refusal("mask", {paint}), HasSubstr("has no place"));
  EXPECT_THAT(refusal("mask", {paint, here, std::nan("")}), HasSubstr("radius is nan"));
  EXPECT_THAT(refusal("mask", {paint, here, 1e6}), HasSubstr("more than 4096 tiles"));
  EXPECT_THAT(refusal("mask", {paint, here, 8, 1, 0.5, 2}), HasSubstr("value is 2"));
  EXPECT_THAT(refusal("mask", {erase, here, 8, 1, 0.5, 1}), HasSubstr("takes no value"));
  EXPECT_THAT(refusal("ground", {paint, here}), HasSubstr("needs a value"));
  EXPECT_THAT(refusal("ground", {id, here, 8, 1, 0.5, 1}), HasSubstr("takes no ids"));
  EXPECT_THAT(refusal("wood", {id, here, 8, 1, 0.5, 1}), HasSubstr("takes no ids"));
  EXPECT_THAT(refusal("soil", {id, here, 8, 1, 0.5, 1.5}), HasSubstr("whole number from 0 to 255"));
  brush("soil", {id, here, 8, 1, 0.5, 1});
  EXPECT_THAT(refusal("soil", {smooth, here}), HasSubstr("never blended"));
}

}  // namespace
}  // namespace croft::test
