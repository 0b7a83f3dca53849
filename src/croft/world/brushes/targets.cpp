#include "croft/world/brushes/targets.hpp"

#include <algorithm>
#include <set>

#include "croft/core/paths.hpp"
#include "croft/graph/hidden_layer.hpp"
#include "croft/graph/layer_nodes.hpp"

namespace croft {
namespace {

// No plan holds more, and subgraphs that each use the next twice would never be done.
constexpr std::size_t kMostGraphsListed = 100000;

// `around` holds the graphs that are being listed, since a broken one may use itself.
void add_targets(const WrittenWorld& world, const WrittenGraph& graph, const std::string& scope,
                 std::set<const WrittenGraph*> around, std::size_t& listed, std::vector<BrushTarget>& targets) {
  if (graph.is_preset || ++listed > kMostGraphsListed || !around.insert(&graph).second) {
    return;
  }
  for (const WrittenNode& node : graph.nodes) {
    const std::string type = node.text_of("type");
    if (node.role != WrittenNode::Role::node || is_network(node.body) || node.body.find("loop") != nullptr) {
      continue;
    }
    if (const WrittenGraph* inner = world.inside(node)) {
      add_targets(world, *inner, scope + node.id + "/", around, listed, targets);
    } else if (type == "paint" || type == "sculpt") {
      const std::string folder = node.text_of("folder");
      targets.push_back({scope + node.id, type == "sculpt",
                         folder.empty() ? world.folder() / utf8_path(type) / (utf8_path(scope + node.id))
                                        : node.file().parent_path() / utf8_path(folder)});
    }
  }
}

float mask_at(World& world, const std::string& node, Vec2 place) {
  return static_cast<float>(world.value_at(world.wire(node).items.at(0).slot, place));
}

}  // namespace

std::vector<BrushTarget> brush_targets(const WrittenWorld& world) {
  std::vector<BrushTarget> targets;
  std::size_t listed = 0;
  add_targets(world, world.main(), "", {}, listed, targets);
  return targets;
}

Overruling overruling_of(const WrittenWorld& written, World& world, const std::string& layer,
                         std::span<const Vec2> places) {
  std::vector<Diagnostic> problems;
  const std::vector<Layer> layers = read_layers(written.tables().layers, written.tables().placements, problems);
  const auto found = std::ranges::find(layers, layer, &Layer::name);
  Overruling overruling;
  if (found == layers.end()) {
    return overruling;
  }
  for (const Layer* other : layers_above(layers, *found)) {
    if (std::ranges::any_of(places, [&](Vec2 at) { return mask_at(world, other->name + "/claimed", at) > 0.5F; })) {
      overruling.taken_by.push_back(other->name);
    }
  }
  for (const std::string& outer : outer_layers(*found)) {
    if (std::ranges::any_of(places, [&](Vec2 at) { return mask_at(world, outer, at) < 0.5F; })) {
      overruling.outside.push_back(outer);
    }
  }
  return overruling;
}

}  // namespace croft
