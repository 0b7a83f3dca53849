#include "croft/algorithms/terrain/pyramid.hpp"
#include "croft/algorithms/terrain/runoff.hpp"
#include "croft/nodes/whole_areas.hpp"

namespace croft::nodes::wetness {
namespace {

using namespace whole_areas;

constexpr Output<Raster> kWetness{"wetness", "From 0 on crests to 1 beside rivers on level ground."};

constexpr int kTries = 8;

Evaluate prepare(Setup& setup) {
  const auto areas = areas_of(setup, kAreaOrBounds, 0);
  for (const Area& area : areas) {
    setup.survey(
        [area, options = drainage_options(setup)](Survey& survey) {
          const Raster heights = area.read(survey, kTerrain, area.spacing);
          // Water seeps sideways out of the threads that it runs in.
          const Raster seeped = refined(halved(catchments(heights, options, kTries)), area.lattice);
          return std::vector<Data>{wetness_mask(heights, seeped)};
        },
        area.needed_in());
  }
  return [=](Run& run) { set_from_surveys(run, kWetness, parts_of(run, areas), 0); };
}

}  // namespace

extern const NodeType kType{
    .name = "wetness",
    .family = "Terrain analysis",
    .summary = "How damp the ground is: most where much water comes and the slope is gentle.",
    .reach = "its whole `area`",
    .pins = {kTerrain, kOutlines, kAreaOrBounds, kSeaLevel, kOverflowDepth, kSpacing, kWetness},
    .example = R"(terrain = "@ground"
area = "@yard")",
    .prepare = prepare,
};

}  // namespace croft::nodes::wetness
