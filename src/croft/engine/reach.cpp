#include "croft/engine/reach.hpp"

#include <algorithm>
#include <cmath>

namespace croft {
namespace {

// An expression may be computed for whatever the step reaches, and so may sample a raster there.
Metres reach_of(const Plan& plan, const Step& step, const Link& link) {
  Metres furthest = 0;
  for (const Link& other : step.inputs) {
    if (link.pin == nullptr && !link.main && plan.layout(other.from).kind != DataKind::raster) {
      furthest = std::max(furthest, other.reach);
    }
  }
  return link.reach + furthest;
}

}  // namespace

Region places_of(const Plan& plan, const Step& step, const Region& region) {
  const Layout& output = step.outputs[0];
  if (output.kind == DataKind::raster) {
    const Window window = Window::within(region, output.spacing);
    return {window.place(window.west), window.place(window.south), window.place(window.east - 1),
            window.place(window.north - 1)};
  }
  Region drift = output.spill.drift;
  if (const Link* main = step.main_input()) {
    drift = hull(drift, plan.layout(main->from).spill.drift);
  }
  return drifted(region, drift);
}

std::optional<Region> filled_part(const Step& step, const Region& region) {
  Region extent = kNowhere;
  for (const Layout& output : step.outputs) {
    extent = hull(extent, output.extent);
  }
  const Region filled = overlap(region, extent);
  return filled.empty() && step.kind() == DataKind::points ? std::nullopt : std::optional(filled);
}

std::vector<std::pair<std::size_t, Region>> upstream_of(const Plan& plan, Slot slot, const Region& region) {
  std::vector<std::pair<std::size_t, Region>> found;
  std::map<std::size_t, Region, std::greater<>> waiting{{slot.step, region}};
  for (const auto& [index, asked] : waiting) {
    const Step& step = plan.steps[index];
    if (const std::optional<Region> needed = filled_part(step, asked)) {
      found.emplace_back(index, *needed);
      for (const Link& link : step.inputs) {
        if (is_tiled(plan.layout(link.from).kind) && link.reading != Reading::once) {
          Region& all = waiting.try_emplace(link.from.step, kNowhere).first->second;
          all = hull(all, input_region(plan, step, link, *needed));
        }
      }
    }
  }
  std::ranges::reverse(found);
  return found;
}

Region input_region(const Plan& plan, const Step& step, const Link& link, const Region& region) {
  const Layout& input = plan.layout(link.from);
  if (is_own_points(step, link)) {
    return region;
  }
  if (input.kind == DataKind::raster && step.kind() == DataKind::raster && input.spacing == step.outputs[0].spacing) {
    const auto samples = static_cast<std::int64_t>(std::ceil(reach_of(plan, step, link) / input.spacing - 1e-9));
    return Window::within(region, input.spacing).grown(samples).region();
  }
  const Region places = places_of(plan, step, region).grown(reach_of(plan, step, link) + kRoundingSlack);
  return input.kind == DataKind::raster ? Window::around(places, input.spacing).region()
                                        : anchors_of(places, input.spill);
}

void spread_changes(const Plan& plan, std::vector<Region>& changes) {
  for (std::size_t index = 0; index < changes.size(); ++index) {
    const Step& step = plan.steps[index];
    for (const Link& link : step.stored || !is_tiled(step.kind()) ? std::span<const Link>() : step.inputs) {
      const Region changed = changes[link.from.step];
      if (changed.empty() || link.reading == Reading::once) {
        continue;
      }
      const Layout& input = plan.layout(link.from);
      const bool on_one_lattice = input.kind == step.kind() && input.spacing == step.outputs[0].spacing;
      const Region probe =
          step.kind() == DataKind::raster ? Window::around(changed, step.outputs[0].spacing).region() : changed;
      const Region read = input_region(plan, step, link, probe);
      // Elsewhere than at the probe, a place may lie otherwise between the samples of either lattice.
      const auto slack_of = [&](const Layout& layout) {
        return layout.kind == DataKind::raster && !on_one_lattice ? layout.spacing : 0;
      };
      const Region reading{changed.west - (read.east - probe.east), changed.south - (read.north - probe.north),
                           changed.east + (probe.west - read.west), changed.north + (probe.south - read.south)};
      const Region all = reading.grown(slack_of(input) + slack_of(step.outputs[0]) + kRoundingSlack);
      changes[index] = changes[index].empty() ? all : hull(changes[index], all);
    }
  }
}

}  // namespace croft
