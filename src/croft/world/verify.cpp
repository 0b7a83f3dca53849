#include "croft/world/verify.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "croft/core/instruction_sets.hpp"
#include "croft/engine/terrain_parts.hpp"
#include "croft/world/custom_trials.hpp"

namespace croft {
namespace {

struct Way {
  std::string name;
  WorldOptions options;
  /// Each is built by a world of its own.
  std::vector<Region> parts;
  std::optional<InstructionSet> instructions;
  bool tries_custom_nodes = false;
};

std::vector<Way> other_ways(const Way& usual, Metres spacing) {
  const Region region = usual.parts[0];
  std::vector<Way> ways;
  const auto add = [&](std::string name) -> Way& {
    ways.push_back(usual);
    ways.back().name = std::move(name);
    return ways.back();
  };
  add("1 thread").options.evaluation.threads = 1;
  add("5 threads").options.evaluation.threads = 5;
  // Sizes that share no edge with the planner's own tiles.
  for (const double across : {2.3, 7.7}) {
    const Metres cell =
        (2 * std::floor(std::max(region.width(), region.height()) / across / spacing / 2) + 1) * spacing;
    add(fmt::format("cells of {:g} m", cell)).options.evaluation.tile = cell;
  }
  const double x = region.west + region.width() * 0.37;
  const double y = region.south + region.height() * 0.59;
  add("4 regions, each alone").parts = {{region.west, region.south, x, y},
                                        {x, region.south, region.east, y},
                                        {region.west, y, x, region.north},
                                        {x, y, region.east, region.north}};
  const std::vector<InstructionSet> sets = instruction_sets();
  for (std::size_t index = 1; index < sets.size(); ++index) {
    add(sets[index].name + " instructions").instructions = sets[index];
  }
  return ways;
}

// Every world planned from one document numbers its slots alike.
Digest digest_of_slots(const Document& document, const Way& way, std::span<const Slot> slots) {
  std::optional<ForcedInstructionSet> forced;
  if (way.instructions) {
    forced.emplace(*way.instructions);
  }
  Digest digest;
  for (const Region& part : way.parts) {
    World world(document, way.options);
    world.products();
    for (std::size_t step = 0; way.tries_custom_nodes && step < world.plan().steps.size(); ++step) {
      put_on_trial(world.step(step), world.plan());
    }
    for (const Slot slot : slots) {
      // What is made once for the world comes whole with every part.
      if (is_tiled(world.plan().layout(slot).kind) || &part == &way.parts.back()) {
        world.evaluator().scan(slot, part, [&](const Data& data) { digest.add_all(data); });
      }
    }
  }
  return digest;
}

Digest digest_of_build(const Document& document, const Way& way) {
  World world(document, way.options);
  BuildRequest request = world.whole();
  request.region = way.parts[0];
  return world.build(request).digest;
}

std::optional<Diagnostic> first_difference(const Document& document, const Plan& plan, const Way& usual,
                                           const Way& way) {
  for (std::size_t index = 0; index < plan.steps.size(); ++index) {
    const Step& step = plan.steps[index];
    for (std::size_t output = 0; output < step.outputs.size(); ++output) {
      const std::array slots{Slot{index, output}};
      if (digest_of_slots(document, usual, slots) != digest_of_slots(document, way, slots)) {
        return about_node(step.node, step.where, {{}, "it is the first to differ, with " + way.name});
      }
    }
  }
  return std::nullopt;
}

}  // namespace

bool verify(const Document& document, const WorldOptions& options, const Region& region,
            const std::function<void(const Trial&)>& report) {
  World world(document, options);
  std::vector<Slot> products = world.products();
  for (const Slot slot : world.products()) {
    std::ranges::copy(terrain_parts(world.plan(), slot), std::back_inserter(products));
  }
  const std::vector<Slot> custom = custom_slots(world.plan());
  products.insert(products.end(), custom.begin(), custom.end());
  const Way usual{"", options, {region}};
  const Digest built = digest_of_build(document, usual);
  const Digest scanned = digest_of_slots(document, usual, products);
  bool all_same = true;
  bool has_looked = false;
  std::vector<Way> ways = other_ways(usual, world.settings().spacing);
  if (!custom.empty()) {
    ways.push_back({"custom nodes given shuffled and empty input", options, {region}, {}, true});
    const Trial maths = trial_of_maths(world.plan());
    all_same = maths.same;
    report(maths);
  }
  for (const Way& way : ways) {
    // Neighbouring builds both hold the terrain's samples on their common edge, so parts are compared by scanning.
    const bool by_scan = way.parts.size() > 1 || way.instructions || way.tries_custom_nodes;
    Trial trial{way.name, false};
    try {
      trial.same = (by_scan || digest_of_build(document, way) == built) &&
                   ((!by_scan && custom.empty()) || digest_of_slots(document, way, products) == scanned);
      if (!trial.same && !std::exchange(has_looked, true)) {
        trial.first_difference = first_difference(document, world.plan(), usual, way);
      }
    } catch (const Error& error) {
      // The usual way gave none.
      trial.first_difference = error.diagnostics()[0];
    }
    all_same &= trial.same;
    report(trial);
  }
  return all_same;
}

}  // namespace croft
