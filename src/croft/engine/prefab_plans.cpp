#include "croft/engine/prefab_plans.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "croft/core/paths.hpp"
#include "croft/core/spelling.hpp"
#include "croft/data/point_order.hpp"
#include "croft/engine/call.hpp"
#include "croft/engine/digest.hpp"
#include "croft/engine/item_steps.hpp"
#include "croft/engine/tile.hpp"
#include "croft/graph/subgraph.hpp"

namespace croft {
namespace {

// The instances that it builds, or else its first output.
Wire parts_wire(const Plan& plan, const PlannedNode& planned, std::string_view prefab) {
  Wire wire = planned.products.empty() && !planned.outputs.empty() ? planned.outputs[0] : Wire();
  for (const Slot slot : planned.products) {
    wire.kind = plan.layout(slot).kind != DataKind::points ? plan.layout(slot).kind : wire.kind;
    wire.items.push_back({plan.steps[slot.step].node, slot});
  }
  if (wire.kind != DataKind::points || (planned.products.empty() && planned.outputs.empty())) {
    throw Error(fmt::format("the prefab {} gives {}; its parts must be instances, or points that name assets",
                            in_quotes(prefab), wire.kind != DataKind::points ? kind_name(wire.kind) : "nothing"));
  }
  const auto is_of_points = [](const Wire& one) { return one.kind == DataKind::points; };
  if (planned.products.empty() && std::ranges::count_if(planned.outputs, is_of_points) > 1) {
    throw Error(
        fmt::format("the prefab {} has several outputs of points; give all its parts on one", in_quotes(prefab)));
  }
  return wire;
}

// Also those that only some settings lead to.
void add_named_files(const Subgraph* subgraph, const FileView& files, std::set<const Subgraph*>& seen,
                     Signature& signature) {
  if (subgraph == nullptr || !seen.insert(subgraph).second) {
    return;
  }
  for (const GraphNode& node : subgraph->graph.nodes) {
    add_named_files(node.subgraph, files, seen, signature);
    add_named_files(node.prefab.subgraph, files, seen, signature);
    for (const auto& [pin, setting] : node.settings) {
      if (pin->param_kind != ParamKind::file || !setting.is_text()) {
        continue;
      }
      if (meaning_of(*pin, setting.text, false) != TextMeaning::plain) {
        throw Error(setting.where, "a prefab names its files outright; choose among them with a `switch`");
      }
      const std::filesystem::path path = utf8_path(parameter_value<FilePath>(setting).path);
      std::error_code unknown;
      for (const auto& file :
           std::filesystem::is_directory(path, unknown) ? files.list(path, ".toml") : std::vector{path}) {
        signature.add(files.version(file).value_or(0));
      }
    }
  }
}

void add_sources(Planning& planning, Signature& signature) {
  constexpr Region kAll = Region{}.grown(kWorldLimit);
  for (std::size_t index = 0; index < planning.plan.steps.size(); ++index) {
    const Step& step = planning.plan.steps[index];
    signature.add(step.signature).add(step.content ? step.content(kAll) : 0);
    for (std::size_t output = 0; step.stored && output < step.outputs.size(); ++output) {
      Digest digest;
      digest.add_exactly(planning.read({index, output}, step.outputs[output].places()));
      signature.add(digest.low).add(digest.high);
    }
  }
}

class PlannedPrefab : public Prefab {
 public:
  PlannedPrefab(Scope& scope, const SettledNode& node, std::map<const Pin*, Setting> fixed)
      : outer_(scope.planning().evaluator),
        world_(std::make_unique<WorldSettings>(scope.world())),
        node_{.name = std::string(node.prefab.type->name), .type = node.prefab.type, .subgraph = node.prefab.subgraph},
        settled_{node.path + "/" + node_.name, node.where, node.salt, std::move(fixed)} {
    if (!scope.planning().problems.empty()) {
      throw Abandoned();
    }
    world_->bounds = kEverywhere;
    world_->bakes = std::make_shared<Bakes>();
    world_->overrides = std::make_shared<Overrides>();
    Planning trial(*world_, options(), {});
    // Prefabs may hold prefabs, so their uses count with those of the world.
    trial.subgraph_uses = scope.planning().subgraph_uses;
    usual_ = built_by(trial, {}, 0);
    scope.planning().subgraph_uses = trial.subgraph_uses;
    add_sources(trial, signature_.add(node_.type->fingerprint));
    std::set<const Subgraph*> seen;
    add_named_files(node.prefab.subgraph, world_->files, seen, signature_);
    for (const Asset& asset : world_->assets) {
      signature_.add(content_hash(asset));
    }
    for (const Asset& asset : std::span(world_->assets).subspan(scope.world().assets.size())) {
      scope.add_asset(asset);
    }
  }

  const Built& usual() const override { return usual_; }
  Signature signature() const override { return signature_; }
  Built build(const std::map<const Pin*, Setting>& settings, std::uint64_t seed) const override {
    Planning planning(*world_, options(), {});
    planning.may_add_assets = false;
    return built_by(planning, settings, seed);
  }

 private:
  // The threads are busy with other copies.
  EvaluationOptions options() const {
    return {.threads = 1, .memory_budget = outer_.options().memory_budget, .stop = outer_.options().stop};
  }

  Built built_by(Planning& planning, const std::map<const Pin*, Setting>& settings, std::uint64_t seed) const {
    Call call{&node_, settled_};
    call.settled.salt = combine(settled_.salt, seed);
    call.settled.given.insert(settings.begin(), settings.end());
    const Graph nothing;
    Scope scope(planning, nothing, {});
    PlannedNode planned;
    if (!scope.attempt(settled_.path, settled_.where, [&] { planned = plan_call(scope, call); })) {
      throw Error(planning.problems);
    }
    const Wire wire = parts_wire(planning.plan, planned, node_.name);
    const Slot slot = ItemSteps(planning.plan, settled_.path, settled_.where).join(wire);
    const Layout layout = planning.layout(slot);
    if (!layout.is_bounded()) {
      throw Error(
          fmt::format("the parts of the prefab {} go on for ever; scatter them within an area", in_quotes(node_.name)));
    }
    const Points parts = sorted_by_id(std::get<Points>(planning.read(slot, layout.places())));
    return {concatenate(std::array{no_points(layout), parts}), planning.evaluator.warnings()};
  }

  const Evaluator& outer_;
  std::unique_ptr<WorldSettings> world_;
  GraphNode node_;
  SettledNode settled_;
  Built usual_;
  Signature signature_;
};

}  // namespace

std::shared_ptr<const Prefab> plan_prefab(Scope& scope, const SettledNode& node, std::map<const Pin*, Setting> fixed) {
  return std::make_shared<const PlannedPrefab>(scope, node, std::move(fixed));
}

}  // namespace croft
