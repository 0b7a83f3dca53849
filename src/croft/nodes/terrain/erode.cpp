#include "croft/algorithms/raster/filled_raster.hpp"
#include "croft/algorithms/terrain/erosion.hpp"
#include "croft/algorithms/terrain/pyramid.hpp"
#include "croft/algorithms/terrain/rows.hpp"
#include "croft/algorithms/terrain/runoff.hpp"
#include "croft/nodes/whole_areas.hpp"

namespace croft::nodes::erode {
namespace {

using namespace whole_areas;

constexpr Input<Raster> kHardness{
    "hardness", "From 0 to 1, where the rock does not wear at all.", {.otherwise = "0 everywhere"}};
constexpr Param<Region> kArea{"area",
                              "What is eroded. Changing it changes all within it.",
                              {.min = -1e8, .max = 1e8, .unit = "m", .otherwise = "the curves; it needs one of them"}};
constexpr Param<Metres> kFade{"fade",
                              "How far inside the area's edge it comes to full strength.",
                              {.min = 0, .max = 1e6, .unit = "m", .otherwise = "a tenth of the area's shorter side"}};
constexpr Param<double> kHydraulic{
    "hydraulic", "How much streams cut. 0 is not at all.", {.initial = 1, .min = 0, .max = 4}};
constexpr Param<double> kThermal{
    "thermal", "How much steep rock crumbles into talus. 0 is not at all.", {.initial = 1, .min = 0, .max = 2}};
constexpr Param<double> kSediment{
    "sediment", "How much streams lay down, in valley floors and fans.", {.initial = 1, .min = 0, .max = 2}};
constexpr Param<Metres> kValleySize{
    "valley_size", "About the width of the largest valleys.", {.initial = 400, .min = 1, .max = 1e5, .unit = "m"}};
constexpr Param<double> kTalusAngle{
    "talus_angle", "The slope at which debris comes to rest.", {.initial = 33, .min = 5, .max = 80, .unit = "degrees"}};
constexpr Output<Raster> kHeight{"height", "The eroded terrain. Outside the area it is unchanged."};
constexpr Output<Raster> kFlow{"flow", "Where water runs on it, as the node `flow` gives it."};
constexpr Output<Raster> kWear{"wear", "Bare rock that was cut away: 0.5 at a depth of a tenth of `valley_size`."};
constexpr Output<Raster> kDeposit{"deposit", "Sediment and talus: 0.5 where they lie 1 m deep."};

// What a survey returns.
enum Result : std::uint8_t { before, after, buried, flow, wear, deposit };

constexpr int kFlowTries = 4;

std::vector<Data> erode_area(Survey& survey, const Area& area, ErosionOptions options, Metres hardness_spacing) {
  const Window lattice = area.lattice;
  const Raster start = area.read(survey, kTerrain, area.spacing);
  const Raster hardness =
      hardness_spacing > 0 ? area.read(survey, kHardness, hardness_spacing) : filled_raster(lattice);
  const Raster weights = area.weights(lattice);
  const auto each = [&](const auto& value) { return parallel_raster(lattice, value); };
  options.check_cancelled = [&] { survey.check_cancelled(); };
  const Land land = eroded(
      start, each([&](auto i, auto j) { return weights.at(i, j) * std::clamp(1 - hardness.at(i, j), 0.0F, 1.0F); }),
      options);
  const Raster deposits = each([&](auto i, auto j) { return land.loose.at(i, j) / (land.loose.at(i, j) + 1); });
  const Raster worn = each([&, half = static_cast<float>(options.valley_size / 10)](auto i, auto j) {
    const float depth = std::max(0.0F, start.at(i, j) - land.heights.at(i, j));
    return depth / (depth + half) * (1 - deposits.at(i, j));
  });
  return {start,
          land.heights,
          each([&](auto i, auto j) { return burial(land.loose.at(i, j)); }),
          flow_mask(catchments(land.heights, options.drainage, kFlowTries)),
          worn,
          deposits};
}

// What the lattice was too coarse to hold is put back, but for where it is buried.
Raster heights_in(const Run& run, const Part& part) {
  const Window window = part.weights.window();
  Raster heights = part.surveyed(run, after);
  if (run.surveyed<Raster>(after, part.survey).window().spacing == window.spacing) {
    return heights;
  }
  const Raster smooth = part.surveyed(run, before);
  const Raster hidden = part.surveyed(run, buried);
  return parallel_raster(window, [&, own = run[kTerrain]](std::int64_t i, std::int64_t j) {
    return own.at(i, j) + (heights.at(i, j) - smooth.at(i, j)) - hidden.at(i, j) * (own.at(i, j) - smooth.at(i, j));
  });
}

Evaluate prepare(Setup& setup) {
  if (!setup.given(kArea) && !setup.given(kOutlines)) {
    setup.fail(kArea, R"("area" is missing; add it, as [west, south, east, north] or a wire of closed curves)");
  }
  const ErosionOptions options{.hydraulic = setup[kHydraulic],
                               .thermal = setup[kThermal],
                               .sediment = setup[kSediment],
                               .valley_size = setup[kValleySize],
                               .talus_angle = setup[kTalusAngle],
                               .drainage = drainage_options(setup)};
  const Metres hardness_spacing = setup.given(kHardness) ? setup[kHardness].spacing : 0;
  const auto areas = areas_of(setup, kArea, setup.given(kFade) ? std::optional(setup[kFade]) : std::nullopt);
  for (const Area& area : areas) {
    setup.survey([=](Survey& survey) { return erode_area(survey, area, options, hardness_spacing); }, area.needed_in());
  }
  return [=](Run& run) {
    const std::vector<Part> parts = parts_of(run, areas);
    if (run.wants(kHeight)) {
      Raster tile = parts.empty() ? run[kTerrain] : refined(run[kTerrain], run.window());
      for (const Part& part : parts) {
        part.blend(heights_in(run, part), tile);
      }
      run.set(kHeight, tile);
    }
    set_from_surveys(run, kFlow, parts, flow);
    set_from_surveys(run, kWear, parts, wear);
    set_from_surveys(run, kDeposit, parts, deposit);
  };
}

}  // namespace

extern const NodeType kType{
    .name = "erode",
    .family = "Terrain shaping",
    .summary = "Cuts valleys and gullies into a terrain, and lays down fans and talus.",
    .reach = "its whole `area`",
    .pins = {kTerrain, kHardness, kOutlines, kArea, kFade, kHydraulic, kThermal, kSediment, kValleySize, kTalusAngle,
             kSeaLevel, kOverflowDepth, kSpacing, kHeight, kFlow, kWear, kDeposit},
    .example = R"(terrain = "@ground"
hardness = "@patches"
area = "@yard"
valley_size = 30)",
    .prepare = prepare,
};

}  // namespace croft::nodes::erode
