#include <fmt/core.h>

#include <algorithm>

#include "croft/core/spelling.hpp"
#include "croft/engine/call.hpp"
#include "croft/engine/item_steps.hpp"

namespace croft {
namespace {

// Their places in the call's inputs.
std::vector<std::size_t> looped_inputs(const Call& call) {
  const Setting& loop = call.settled.given.at(&kLoop);
  std::vector<std::string> wired;
  wired.reserve(call.inputs.size());
  for (const auto& input : call.inputs) {
    wired.emplace_back(input.first->name);
  }
  std::vector<std::size_t> places;
  for (const std::string& name : parameter_value<Texts>(loop)) {
    const std::size_t place = places.emplace_back(std::ranges::find(wired, name) - wired.begin());
    if (place == wired.size()) {
      throw Error(loop.where, fmt::format(R"("loop" names {}, which is no wired input of it; {})", in_quotes(name),
                                          wired.empty() ? "wire one" : suggest(name, wired)));
    }
    const std::size_t count = call.inputs[place].second.items.size();
    if (const std::size_t first = call.inputs[places[0]].second.items.size(); count != first) {
      throw Error(loop.where, fmt::format("{} has {} items and {} has {}; inputs that are looped over together must "
                                          "have as many",
                                          in_quotes(wired[places[0]]), first, in_quotes(name), count));
    }
  }
  return places;
}

class Loop {
 public:
  Loop(Scope& scope, const Call& call, std::vector<std::size_t> looped)
      : scope_(scope), call_(call), turn_(call), looped_(std::move(looped)), all_(empty_outputs(call)) {
    for (std::size_t place = 0; place < call.inputs.size(); ++place) {
      for (const Item& item : call.inputs[place].second.items) {
        if (std::ranges::count(looped_, place) == 0) {
          shared_.include(scope.reader().layout(item.slot).origins);
        }
      }
    }
  }

  PlannedNode run() {
    const std::vector<Item>& items = call_.inputs[looped_[0]].second.items;
    std::map<std::string, int> seen;
    for (std::size_t turn = 0; turn < items.size(); ++turn) {
      // By name, so that adding an item moves nothing that the others made.
      Item item = items[turn];
      if (const int earlier = seen[item.name]++; earlier > 0) {
        item.name += fmt::format(" ({})", earlier + 1);
      }
      take_turn(turn, item);
    }
    return std::move(all_);
  }

 private:
  void take_turn(std::size_t turn, const Item& item) {
    turn_.settled.path = fmt::format("{}[{}]", call_.settled.path, item.name);
    turn_.settled.salt = combine(call_.settled.salt, hash_text(item.name));
    for (const std::size_t place : looped_) {
      turn_.inputs[place].second.items = {call_.inputs[place].second.items[turn]};
    }
    const PlannedNode planned = plan_call(scope_, turn_);
    std::ranges::copy(planned.products, std::back_inserter(all_.products));
    for (std::size_t output = 0; output < planned.outputs.size(); ++output) {
      gather(planned.outputs[output], item, turn_.settled, all_.outputs[output]);
    }
  }

  void gather(const Wire& wire, const Item& turn, const SettledNode& node, Wire& all) const {
    if (!wire.items.empty() && !all.items.empty() && wire.kind != all.kind) {
      throw Error(fmt::format("it gives {} for one item and {} for another; make them alike", kind_name(all.kind),
                              kind_name(wire.kind)));
    }
    check_item_count(all.items.size() + wire.items.size());
    for (Item made : wire.items) {
      // Every turn would hand on the same ids.
      if (scope_.reader().layout(made.slot).origins.may_share_ids(shared_)) {
        made.slot = ItemSteps(scope_.planning().plan, node.path, node.where).resalted(made.slot, node.salt);
      }
      made.name = wire.items.size() == 1 ? turn.name : fmt::format("{}/{}", turn.name, made.name);
      made.tags.insert(turn.tags.begin(), turn.tags.end());
      all.kind = wire.kind;
      all.items.push_back(std::move(made));
    }
  }

  Scope& scope_;
  const Call& call_;
  /// The call as one turn sees it.
  Call turn_;
  std::vector<std::size_t> looped_;
  /// Of the inputs that every turn is given whole.
  Origins shared_;
  PlannedNode all_;
};

}  // namespace

PlannedNode plan_loop(Scope& scope, const Call& call) {
  std::vector<std::size_t> looped = looped_inputs(call);
  return looped.empty() ? plan_call(scope, call) : Loop(scope, call, std::move(looped)).run();
}

}  // namespace croft
