#include "croft/world/edits/item_names.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <memory>

#include "croft/core/spelling.hpp"
#include "croft/graph/layer_nodes.hpp"
#include "croft/graph/references.hpp"

namespace croft {
namespace {

// Subgraphs that use each other are a fault that is told elsewhere, and this ends the walk through them.
constexpr std::size_t kMostUsesFollowed = 100'000;

/// One use of a graph.
struct UsedGraph {
  const WrittenGraph* graph = nullptr;
  UsedGraph* outer = nullptr;
  const WrittenNode* use = nullptr;
  std::string path;
  /// The changed node that it lies in, if any.
  std::string within;
  std::map<const WrittenNode*, std::unique_ptr<UsedGraph>> inner;
};

/// An output, or all the wires on an input.
struct ItemSource {
  UsedGraph* frame = nullptr;
  const WrittenNode* node = nullptr;
  const Pin* pin = nullptr;

  auto operator<=>(const ItemSource&) const = default;
};

class ItemNames {
 public:
  ItemNames(const WrittenWorld& world, const WrittenGraph& graph, const std::set<std::string>& ids)
      : world_(world), graph_(graph), ids_(ids), top_{&world.main()} {}

  void check() {
    std::vector<UsedGraph*> frames{&top_};
    for (std::size_t at = 0; at < frames.size(); ++at) {
      for (const WrittenNode& node : frames[at]->graph->nodes) {
        const WrittenGraph* inner = world_.inside(node);
        if (inner != nullptr && frames.size() < kMostUsesFollowed && !is_open(*frames[at], *inner)) {
          auto& made = frames[at]->inner[&node] = std::make_unique<UsedGraph>(
              UsedGraph{inner, frames[at], &node, frames[at]->path + node.id + "/", changed(*frames[at], node)});
          frames.push_back(made.get());
        }
      }
    }
    for (UsedGraph* frame : frames) {
      std::ranges::for_each(frame->graph->nodes, [&](const WrittenNode& node) { check(*frame, node); });
    }
  }

 private:
  static bool is_open(const UsedGraph& frame, const WrittenGraph& graph) {
    return frame.graph == &graph || (frame.outer != nullptr && is_open(*frame.outer, graph));
  }

  std::string changed(const UsedGraph& frame, const WrittenNode& node) const {
    return frame.graph == &graph_ && ids_.contains(node.id) ? node.id : frame.within;
  }

  static std::vector<std::string> texts_of(const WrittenNode& node, std::string_view key) {
    const Setting* given = node.body.find(key);
    return given != nullptr ? parameter_value<Texts>(*given) : Texts();
  }

  void check(UsedGraph& frame, const WrittenNode& node) {
    if (node.type == nullptr || node.role != WrittenNode::Role::node) {
      return;
    }
    const std::vector<std::string> looped = texts_of(node, kLoop.name);
    const Pin* first = looped.empty() ? nullptr : node.type->find_setting(looped[0]);
    if (const auto names = first != nullptr ? names_on({&frame, &node, first}) : Names(); !names.empty()) {
      throw Error(
          fmt::format("the loop of {} draws its numbers from the name of {}, so things would move; take the "
                      "loop off first",
                      in_quotes(frame.path + node.id), in_quotes(names.begin()->second)));
    }
    if (node.type->name == "filter_by_tag" && node.subgraph == nullptr) {
      const Names names = names_on({&frame, &node, node.type->find_setting("inputs")});
      for (const std::string& tag : texts_of(node, "tags")) {
        const WrittenNode* layer = graph_.find(tag);
        if (names.contains(tag) ||
            (ids_.contains(tag) && layer->role == WrittenNode::Role::layer && !layer->network.empty())) {
          throw Error(fmt::format("{} chooses items by the name {}; give them a `tag`, and choose by that",
                                  in_quotes(frame.path + node.id), in_quotes(tag)));
        }
      }
    }
  }

  /// The names that would change, each with the node that is to blame.
  using Names = std::map<std::string, std::string>;

  Names names_on(const ItemSource& start) {
    found_.clear();
    std::set<ItemSource> seen;
    for (open_ = {start}; !open_.empty();) {
      const ItemSource next = open_.back();
      open_.pop_back();
      if (next.pin != nullptr && seen.insert(next).second) {
        next.pin->role == Pin::Role::output ? follow_output(*next.frame, *next.node, *next.pin) : follow_input(next);
      }
    }
    return found_;
  }

  void named_after(const UsedGraph& frame, const WrittenNode& node) {
    if (const std::string blamed = changed(frame, node); !blamed.empty()) {
      found_.emplace(frame.path + node.id, blamed);
    }
  }

  void follow_input(const ItemSource& input) {
    const Setting* given = input.node->body.find(input.pin->name);
    if (given != nullptr && is_raster_expression(*input.pin, *given)) {
      return named_after(*input.frame, *input.node);
    }
    for (const Mention& wire : input.node->mentions) {
      const WrittenNode* source = input.frame->graph->find(wire.name);
      if (wire.is_wire() && wire.pin == input.pin && source != nullptr) {
        open_.push_back({input.frame, source, source->output_for(wire.member)});
      }
    }
  }

  void follow_output(UsedGraph& frame, const WrittenNode& node, const Pin& output) {
    if (node.role == WrittenNode::Role::input) {
      return open_.push_back({frame.outer, frame.use, frame.use->pin_at({node.id})});
    }
    const bool is_run = node.role == WrittenNode::Role::node && is_network(node.body);
    for (const WrittenNode& layer : is_run ? std::span(frame.graph->nodes) : std::span<const WrittenNode>()) {
      if (layer.network == node.id) {
        named_after(frame, layer);
      }
    }
    const std::vector<const Pin*> inputs = node.type->pins_in_role(Pin::Role::input);
    const bool may_be_bypassed = node.body.find(kBypass.name) != nullptr;
    const bool is_parted = node.subgraph == nullptr && node.type->name == "partition";
    bool hands_on = false;
    for (const Pin* input : inputs) {
      const bool is_handed_on = input->is_main() || (node.type->route != nullptr && !is_parted);
      if (node.body.find(input->name) != nullptr &&
          (is_handed_on || may_be_bypassed || node.body.find(kLoop.name) != nullptr)) {
        open_.push_back({&frame, &node, input});
        hands_on |= is_handed_on;
      }
    }
    if (const auto inner = frame.inner.find(&node); inner != frame.inner.end()) {
      const WrittenNode* end = inner->second->graph->find("." + std::string(output.name));
      open_.push_back({inner->second.get(), end, end != nullptr ? end->pin_at({"from"}) : nullptr});
    } else if (is_parted ? &output != node.outputs()[0] : !hands_on || node.type->name == "merge") {
      named_after(frame, node);
    }
  }

  const WrittenWorld& world_;
  const WrittenGraph& graph_;
  const std::set<std::string>& ids_;
  UsedGraph top_;
  std::vector<ItemSource> open_;
  Names found_;
};

}  // namespace

void refuse_if_items_go_by(const WrittenWorld& world, const WrittenGraph& graph, const std::set<std::string>& ids) {
  ItemNames(world, graph, ids).check();
}

}  // namespace croft
