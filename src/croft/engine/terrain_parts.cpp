#include "croft/engine/terrain_parts.hpp"

#include "croft/engine/pass.hpp"

namespace croft {

std::vector<Slot> terrain_parts(const Plan& plan, Slot heights) {
  const Step& step = plan.steps[heights.step];
  std::vector<Slot> parts;
  for (std::size_t output = step.output_pins.size(); step.type != nullptr && output < step.outputs.size(); ++output) {
    parts.push_back({heights.step, output});
  }
  return parts;
}

std::vector<Demand> with_terrain_parts(const Plan& plan, std::span<const Demand> demands) {
  std::vector<Demand> all(demands.begin(), demands.end());
  for (const Demand& demand : demands) {
    for (const Slot part : terrain_parts(plan, demand.slot)) {
      all.push_back({part, demand.region});
    }
  }
  return all;
}

Digest fetch_terrain_parts(Pass& pass, const Plan& plan, Slot heights, const Window& own, TerrainPatch& patch) {
  Digest all;
  for (const Slot slot : terrain_parts(plan, heights)) {
    const Layout& layout = plan.layout(slot);
    auto part = std::get<Raster>(pass.fetch(slot, patch.heights.window().region(), own.region()));
    Digest one;
    one.add_samples(part.cropped(own));
    // An odd factor loses no bits, and tells equal weights of different materials apart.
    const std::uint64_t factor = (layout.material ? hash_text(layout.attributes.begin()->first) : kGoldenStep) | 1;
    all += {one.low * factor, one.high * factor};
    if (layout.material) {
      patch.weights.emplace_back(*layout.material, std::move(part));
    } else {
      patch.holes = std::move(part);
    }
  }
  return all;
}

}  // namespace croft
