#include "croft/algorithms/terrain/runoff.hpp"
#include "croft/nodes/whole_areas.hpp"

namespace croft::nodes::flow {
namespace {

using namespace whole_areas;

constexpr Output<Raster> kFlow{"flow", "0 where up to 100 m² drain in, and a quarter more for each tenfold, up to 1."};
constexpr Output<Raster> kCatchment{"catchment", "The square metres that drain through each place."};

constexpr int kTries = 8;

Evaluate prepare(Setup& setup) {
  const auto areas = areas_of(setup, kAreaOrBounds, 0);
  for (const Area& area : areas) {
    setup.survey(
        [area, options = drainage_options(setup)](Survey& survey) {
          const Raster drained = catchments(area.read(survey, kTerrain, area.spacing), options, kTries);
          return std::vector<Data>{flow_mask(drained), drained};
        },
        area.needed_in());
  }
  return [=](Run& run) {
    const std::vector<Part> parts = parts_of(run, areas);
    set_from_surveys(run, kFlow, parts, 0);
    set_from_surveys(run, kCatchment, parts, 1);
  };
}

}  // namespace

extern const NodeType kType{
    .name = "flow",
    .family = "Terrain analysis",
    .summary = "Where rain runs and gathers into streams.",
    .reach = "its whole `area`",
    .pins = {kTerrain, kOutlines, kAreaOrBounds, kSeaLevel, kOverflowDepth, kSpacing, kFlow, kCatchment},
    .example = R"(terrain = "@ground"
spacing = 3)",
    .prepare = prepare,
};

}  // namespace croft::nodes::flow
