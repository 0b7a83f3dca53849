#include "croft/algorithms/ways/carving.hpp"
#include "croft/graph/local_content.hpp"
#include "croft/nodes/earthwork_settings.hpp"

namespace croft::nodes::carve {
namespace {

using namespace earthwork;

constexpr Input<Curves> kCurves{"curves", "The ground is brought to their heights, widths and roll. See `grade`."};
constexpr Param<Metres> kDepth{"depth",
                               "Of a rounded channel between the edges, as for a river.",
                               {.initial = 0, .min = -1e4, .max = 1e4, .unit = "m"}};
constexpr Param<Places> kProfile{
    "profile",
    "The cross-section, as [across, up] for each point. Across is 1 on the left edge and -1 on the right.",
    {.min = -1e4, .max = 1e4, .otherwise = "flat"}};
constexpr Param<Metres> kMargin{
    "margin", "Level ground beside each edge, as for a verge.", {.initial = 0, .min = 0, .max = 1000, .unit = "m"}};
constexpr Output<Raster> kBed{"bed", "A mask of what lies between the edges."};

std::vector<Vec2> section_from(const Setup& setup) {
  std::vector<Vec2> points;
  for (const Place& place : setup.value_or(kProfile, {})) {
    if (place.at.z != 0 || !place.details.items.empty() || std::abs(place.at.x) > 1) {
      throw Error(place.details.where, R"(write a point of "profile" as [across, up], with across from -1 to 1)");
    }
    points.push_back(place.at.plan());
  }
  if (!points.empty() && points.front().x > points.back().x) {
    std::ranges::reverse(points);
  }
  if (!std::ranges::is_sorted(points, {}, &Vec2::x)) {
    setup.fail(kProfile, "ground cannot overhang; list the points in order from one edge to the other");
  }
  return points;
}

Evaluate prepare(Setup& setup) {
  const CarveStyle style{section_from(setup), setup[kDepth], setup[kMargin], setup[kFalloff], setup[kMode]};
  const auto curves = setup.value<Curves>(kCurves);
  const Metres spacing = setup[kTerrain].spacing;
  warn_if_heightless(setup, kCurves, curves, "give them heights with a `grade` node");
  setup.depends_on(kCurves, segments_within(curves, style.reach(spacing) + 3 * spacing));
  return [style, index = std::make_shared<const CurveIndex>(curves, CurveIndex::Areas::left_out)](Run& run) {
    give(run, kBed, carved(run[kTerrain], *index, style));
  };
}

}  // namespace

extern const NodeType kType{
    .name = "carve",
    .family = "Terrain shaping",
    .summary = "Cuts and fills the ground along curves, for roads and rivers.",
    .pins = {kTerrain, kCurves, kDepth, kProfile, kMargin, kFalloff, kMode, kHeight, kBed, kBanks},
    .example = R"(terrain = "@ground"
curves = ["@road", "@track"]
profile = [[-1, 0], [0, 0.15], [1, 0]]
falloff = 6)",
    .prepare = prepare,
};

}  // namespace croft::nodes::carve
