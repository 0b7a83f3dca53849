#include "croft/engine/limits.hpp"

#include <fmt/core.h>

namespace croft {
namespace {

// Some minutes of a large machine, and terabytes of output.
constexpr double kMostValues = 1e10;
constexpr double kMostTiles = 1e8;

[[noreturn]] void refuse_step(const Step& step, const Location& place, std::string problem) {
  throw Error({about_node(step.node, place, {{}, std::move(problem)})});
}

void check_amount(const Step& step, const Stage& stage) {
  if (!stage.needed || !is_tiled(step.kind())) {
    return;
  }
  const Layout& layout = step.outputs[0];
  const Region& needed = *stage.needed;
  const bool is_raster = layout.kind == DataKind::raster;
  if (!Region{}.grown(2 * kWorldLimit).contains(needed)) {
    refuse_step(step, step.where,
                fmt::format("it is needed more than {} km from the origin; lessen the offsets and distances after it",
                            2 * kWorldLimit / 1000));
  }
  const double amount = needed.area() * (is_raster ? 1 / (layout.spacing * layout.spacing) : layout.density);
  if (amount > kMostValues) {
    refuse_step(
        step, step.amount_at.value_or(step.where),
        fmt::format("this would be {:.2g} {} over {:.0f} by {:.0f} m, and one build makes at most {:.0g}; {}, or "
                    "build a part with --region",
                    amount, is_raster ? "samples" : "points", needed.width(), needed.height(), kMostValues,
                    is_raster ? "raise the world's spacing" : "lower the density"));
  }
  if (needed.area() / (stage.tile * stage.tile) > kMostTiles) {
    refuse_step(
        step, step.where,
        fmt::format("tiles of {} m are too many; raise --cell-size, or build a part with --region", stage.tile));
  }
}

}  // namespace

void check_memory(const Step& step, std::size_t bytes, const EvaluationOptions& options) {
  if (bytes > options.memory_budget) {
    refuse_step(step, step.where,
                fmt::format("more than the memory budget of {} MiB of it is needed at once; make it sparser, shorten "
                            "the distances in the nodes that read it, or raise --memory",
                            options.memory_budget >> 20));
  }
}

void check_amounts(const Plan& plan, const ByStep<Stage>& stages) {
  for (const std::size_t index : stages.steps()) {
    check_amount(plan.steps[index], stages[index]);
  }
}

}  // namespace croft
