#include <fmt/core.h>

#include "croft/algorithms/raster/filled_raster.hpp"
#include "croft/algorithms/terrain/pyramid.hpp"
#include "croft/algorithms/terrain/rows.hpp"
#include "croft/algorithms/terrain/stamping.hpp"
#include "croft/core/file_view.hpp"
#include "croft/core/maths.hpp"
#include "croft/core/paths.hpp"
#include "croft/data/point_order.hpp"
#include "croft/formats/heights/height_file.hpp"
#include "croft/graph/node.hpp"

namespace croft::nodes::stamp {
namespace {

constexpr std::array<std::string_view, 5> kBlends{"add", "subtract", "max", "min", "replace"};
constexpr std::array<std::string_view, 2> kShapes{"rectangle", "ellipse"};

constexpr Input<Raster> kTerrain{"terrain", "The heights.", {.items = Items::each}};
constexpr Input<Points> kPoints{"points",
                                "A stamp goes at each, in order of id, with its yaw and scale.",
                                {.otherwise = "one stamp, `at` a place"}};
constexpr Param<FilePath> kFile{"file", "One file that `heightmap` reads with no further settings."};
constexpr Param<Vec2> kAt{
    "at", "Where its middle goes.", {.min = -1e8, .max = 1e8, .unit = "m", .otherwise = "at the points"}};
constexpr Param<Vec2> kSize{
    "size",
    "From its first sample to its last, each way.",
    {.min = 1e-3, .max = 1e6, .unit = "m", .otherwise = "as `heightmap` would lay it", .uniform = true}};
constexpr Param<Vec2> kHeights{"height",
                               "What 0 means, and what an integer type's maximum or a float 1 means.",
                               {.unit = "m", .otherwise = "the values are metres"}};
constexpr Param<double> kYaw{"yaw", "Counter-clockwise from above.", {.initial = 0, .unit = "degrees"}};
constexpr Choice<StampBlend> kBlend{
    "blend", "How it meets the terrain. With `max`, `min` and `replace`, its heights count from a point's z.", kBlends};
constexpr Choice<StampShape> kShape{"shape", "Of the part that is used.", kShapes};
constexpr Param<double> kSoftness{"softness",
                                  "The share of the way from its edge to its middle over which it fades in.",
                                  {.initial = 0.3, .min = 0, .max = 1}};
constexpr Output<Raster> kResult{"height", "The stamped terrain."};
constexpr Output<Raster> kCover{"mask", "1 under a stamp, fading to 0 at its edge."};

std::vector<StampPose> poses_at(const Points& points, const StampPose& own) {
  std::vector<StampPose> poses;
  poses.reserve(points.size);
  for (std::size_t row = 0; row < points.size; ++row) {
    const Vec2 way = rotate(points.rotation(row), {own.along.x, own.along.y, 0}).plan();
    poses.push_back({points.position(row), length(way) > 1e-9 ? way * (1 / length(way)) : own.along,
                     own.extent * points.scale(row)});
  }
  return poses;
}

Evaluate prepare(Setup& setup) {
  if (setup.given(kAt) == setup.given(kPoints)) {
    setup.fail(kAt, R"(give it exactly one of "at" and "points")");
  }
  const std::string path = setup[kFile].path;
  const auto image = setup.reading(kFile, [&] {
    return setup.files().decoded<HeightImage>(utf8_path(path), "heights of " + path, [&](const std::string& bytes) {
      return decode_height_file(bytes, utf8_path(path));
    });
  });
  if (image->filled > 0) {
    setup.warn(kFile, fmt::format("{} has {} samples with no data; they are filled from their neighbours", path,
                                  image->filled));
  }
  const auto [zero, full] = setup.value_or(kHeights, {0, image->full_scale});
  const auto [lowest, highest] = std::ranges::minmax(image->samples);
  const Stamp stamp{image.get(),   zero,          (full - zero) / image->full_scale,
                    setup[kBlend], setup[kShape], setup[kSoftness],
                    lowest,        highest};
  const Vec2 apart = image->spacing.value_or(Vec2{setup.world_spacing(), setup.world_spacing()});
  const Vec2 size = setup.value_or(kSize, {apart.x * (image->width - 1), apart.y * (image->height - 1)});
  const Vec2 at = setup.value_or(kAt, {});
  const auto turn = maths::sin_cos_degrees(setup[kYaw]);
  const StampPose own{{at.x, at.y, 0}, {turn.cos, turn.sin}, {size.x / 2, size.y / 2, 1}};
  Region touched = bounds_of(own).grown(setup[kTerrain].spacing);
  if (setup.given(kPoints)) {
    setup.reach(kPoints, length(size) / 2 * setup[kPoints].spill.scale + kRoundingSlack);
    touched = kEverywhere;
  }
  setup.depends_on([touched, version = setup.files().version(utf8_path(path)).value_or(0)](const Region& places) {
    return overlap(touched, places.grown(kRoundingSlack)).empty() ? 0 : version;
  });
  // The stamp points into the image, which must live as long.
  return [stamp, own, image](Run& run) {
    const Window window = run.window();
    const auto* points = run.find<Points>(kPoints);
    std::vector<StampPose> poses = points != nullptr ? poses_at(sorted_by_id(*points), own) : std::vector{own};
    std::erase_if(poses, [&](const StampPose& pose) {
      return overlap(bounds_of(pose).grown(window.spacing), window.region()).empty();
    });
    Raster heights = poses.empty() ? run[kTerrain] : refined(run[kTerrain], window);
    Raster cover = poses.empty() && !run.wants(kCover) ? Raster() : filled_raster(window);
    for (const StampPose& pose : poses) {
      press(stamp, pose, heights, cover);
    }
    run.set(kResult, heights);
    if (run.wants(kCover)) {
      run.set(kCover, cover);
    }
  };
}

}  // namespace

extern const NodeType kType{
    .name = "stamp",
    .family = "Terrain shaping",
    .summary = "Presses a heightmap into a terrain, at one place or at each of some points.",
    .reach = "half its diagonal, for the points",
    .pins = {kTerrain, kPoints, kFile, kAt, kSize, kHeights, kYaw, kBlend, kShape, kSoftness, kResult, kCover},
    .example = R"(terrain = "@ground"
points = "@landmarks"
file = "island.png"
size = [14, 10]
height = [0, 6]
blend = "max")",
    .prepare = prepare,
};

}  // namespace croft::nodes::stamp
