#include "croft/algorithms/raster/distance_field.hpp"

#include "croft/nodes/mask_reach.hpp"

namespace croft::nodes::distance_field {
namespace {

using mask_reach::kMask;

constexpr Param<Metres> kMaxDistance{
    "max_distance", "How far to look. Samples further from the mask get this.", {.min = 0, .max = 1e6, .unit = "m"}};
constexpr Output<Raster> kDistance{"distance", "Metres in plan: 0 on the mask."};

Evaluate prepare(Setup& setup) {
  const Disc disc(mask_reach::in_samples(setup, kMaxDistance));
  setup.reach(kMask, static_cast<double>(disc.radius()) * setup[kMask].spacing);
  return [limit = setup[kMaxDistance] + 0.0](Run& run) {
    run.set(kDistance, distances_to(run[kMask], limit, run.window()));
  };
}

}  // namespace

extern const NodeType kType{
    .name = "distance_field",
    .family = "Masks",
    .summary = "The exact distance to the nearest sample of a mask that is 0.5 or more.",
    .reach = "`max_distance`",
    .pins = {kMask, kMaxDistance, kDistance},
    .example = R"(mask = "@patches > 0.7"
max_distance = 12)",
    .prepare = prepare,
};

}  // namespace croft::nodes::distance_field
