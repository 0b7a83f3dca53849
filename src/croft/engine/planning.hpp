#pragma once

#include <algorithm>
#include <vector>

#include "croft/engine/evaluator.hpp"
#include "croft/engine/subgraph_uses.hpp"
#include "croft/graph/world_settings.hpp"

namespace croft {

/// Thrown to give up on a node because of a problem that has been noted already.
struct Abandoned {};

/// What a world's graph and its subgraphs share while they are planned. As a Reader it evaluates for nodes that are
/// being planned, but nothing costly while there are problems.
class Planning : public Reader {
 public:
  Planning(WorldSettings& settings, EvaluationOptions options, std::vector<Diagnostic> known_problems)
      : world(settings), evaluator(plan, std::move(options)), problems(std::move(known_problems)) {}

  const Layout& layout(Slot slot) const override { return plan.layout(slot); }
  void scan(Slot slot, const Region& region, const std::function<void(const Data&)>& see) override {
    check_worthwhile(slot);
    evaluator.scan(slot, region, see);
  }
  Data read(Slot slot, const Region& region) override {
    check_worthwhile(slot);
    return evaluator.read(slot, region);
  }
  std::vector<Data> make_once(const Step& step, const SurveyArea& work) {
    std::ranges::for_each(step.inputs, [&](const Link& link) { check_worthwhile(link.from); });
    return evaluator.make_once(step, work);
  }
  void warn(Diagnostic warning) override { evaluator.warn(std::move(warning)); }
  void check_cancelled() const override { evaluator.check_cancelled(); }

  WorldSettings& world;
  Plan plan;
  Evaluator evaluator;
  std::vector<Diagnostic> problems;
  /// The outputs of the nodes in subgraphs, as "path" and "path.output".
  std::map<std::string, Wire> inner_wires;
  /// How many nodes wait for the one that is being planned.
  std::size_t depth = 0;
  SubgraphUses subgraph_uses;
  /// False where other threads read the same settings.
  bool may_add_assets = true;

 private:
  void check_worthwhile(Slot slot) const {
    const bool endless = is_tiled(layout(slot).kind) && !layout(slot).is_bounded();
    if (!problems.empty() && (endless || plan.needs_survey(slot))) {
      throw Abandoned();
    }
  }
};

}  // namespace croft
