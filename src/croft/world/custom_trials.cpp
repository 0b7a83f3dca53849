#include "croft/world/custom_trials.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "croft/core/files.hpp"
#include "croft/core/paths.hpp"
#include "croft/core/shared_library.hpp"
#include "croft/core/spelling.hpp"
#include "croft/engine/tile.hpp"
#include "croft/graph/defects.hpp"

namespace croft {
namespace {

constexpr auto kUnportable = std::to_array<std::string_view>(
    {"sin",  "cos",   "tan", "sincos", "asin",  "acos",  "atan", "atan2", "sinh",  "cosh", "tanh", "exp",
     "exp2", "expm1", "log", "log2",   "log10", "log1p", "pow",  "cbrt",  "hypot", "erf",  "rand", "random"});

bool is_custom(const Step& step) { return step.type != nullptr && !step.type->custom_file.empty(); }

Points shuffled(const Points& points) {
  Rows rows = rows_where(points.size, [](std::size_t /*row*/) { return true; });
  std::ranges::sort(rows, {}, [&](std::uint32_t row) { return mix(points.ids[row]); });
  return points.subset(rows);
}

std::vector<Data> checked_outputs(const Step& step, const Evaluate& evaluate, Run run) {
  evaluate(run);
  std::vector<Data> outputs = run.take_outputs();
  for (std::size_t output = 0; output < outputs.size(); ++output) {
    if (const auto defect = run.wants(output) ? find_defect(outputs[output], step.outputs[output]) : std::nullopt) {
      throw Error(fmt::format("what it gives has {}; correct the node, or what it declares", *defect));
    }
  }
  return outputs;
}

}  // namespace

std::vector<Slot> custom_slots(const Plan& plan) {
  std::vector<Slot> slots;
  for (std::size_t index = 0; index < plan.steps.size(); ++index) {
    for (std::size_t output = 0; is_custom(plan.steps[index]) && output < plan.steps[index].outputs.size(); ++output) {
      slots.push_back({index, output});
    }
  }
  return slots;
}

void put_on_trial(Step& step, const Plan& plan) {
  if (!is_custom(step)) {
    return;
  }
  step.evaluate = [&step, &plan, evaluate = step.evaluate](Run& run) {
    std::vector<Data> reordered(run.inputs().begin(), run.inputs().end());
    std::vector<Data> emptied = reordered;
    for (std::size_t index = 0; index < reordered.size(); ++index) {
      const Link& link = step.inputs[index];
      if (auto* points = std::get_if<Points>(&reordered[index])) {
        *points = shuffled(*points);
        // The engine never hands a node none of its own points.
        if (!link.main) {
          std::get<Points>(emptied[index]) = no_points(plan.layout(link.from));
        }
      }
    }
    checked_outputs(step, evaluate, run.with_inputs(emptied));
    for (std::size_t output = 0; const Data& data : checked_outputs(step, evaluate, run.with_inputs(reordered))) {
      run.set(output++, data);
    }
  };
}

Trial trial_of_maths(const Plan& plan) {
  Trial trial{"custom nodes' maths on other processors"};
  std::set<std::string_view> seen;
  for (const Step& step : plan.steps) {
    if (!is_custom(step) || !seen.insert(step.type->custom_file).second) {
      continue;
    }
    for (std::string_view name : imported_names(read_file(utf8_path(step.type->custom_file)))) {
      const auto is_it = [&](std::string_view one) { return name == one || name == std::string(one) + "f"; };
      if (trial.same && std::ranges::any_of(kUnportable, is_it)) {
        const std::string problem = fmt::format(
            "its plug-in calls the C library's {}, whose results differ between "
            "machines; use croft::maths, or the node's random numbers",
            in_quotes(name));
        trial = {trial.way, false, about_node(step.node, step.where, {{}, problem})};
      }
    }
  }
  return trial;
}

}  // namespace croft
