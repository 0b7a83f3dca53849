#include "croft/engine/empty_results.hpp"

#include <fmt/core.h>

#include <set>

#include "croft/core/spelling.hpp"

namespace croft {

void warn_of_no_points(Evaluator& evaluator, Slot slot) {
  const Plan& plan = evaluator.plan();
  const std::string& result = plan.steps[slot.step].node;
  std::set<Slot> seen{slot};
  for (std::vector<Slot> empty{slot}; !empty.empty();) {
    const Slot here = empty.back();
    empty.pop_back();
    const Step& step = plan.steps[here.step];
    std::uint64_t arriving = 0;
    std::vector<Slot> sources;
    for (const Link& link : step.inputs) {
      if (link.main && plan.layout(link.from).kind == DataKind::points) {
        arriving += evaluator.record(link.from.step).counts[link.from.output];
        sources.push_back(link.from);
      }
    }
    if (arriving == 0 && !sources.empty()) {
      std::ranges::copy_if(sources, std::back_inserter(empty), [&](Slot source) { return seen.insert(source).second; });
      continue;
    }
    std::string what = "it makes no points in this region";
    if (step.type != nullptr && step.type->product != Product::nothing) {
      what = fmt::format("none of its {} points lies in this region", arriving);
    } else if (arriving > 0) {
      what = fmt::format("the count falls from {} points to 0 here", arriving);
    }
    const std::string outcome = step.node == result ? "" : fmt::format(", so {} is empty", in_quotes(result));
    evaluator.warn(about_node(step.node, step.where, {{}, what + outcome}));
  }
}

}  // namespace croft
