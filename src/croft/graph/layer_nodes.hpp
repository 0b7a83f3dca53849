#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "croft/graph/layers.hpp"
#include "croft/graph/node.hpp"

namespace croft {

/// Standard nodes that work out each layer's mask. The last of a layer's has its name.
std::vector<Setting> mask_nodes(std::span<const Layer> layers, const std::string& world_file);

/// One run of a network.
struct LayerRun {
  std::string network;
  std::string layer, seed;
  /// The network's settings, with the layer's over them and its mask wired in.
  Setting body;
};

/// A network is a node whose key `layers` names the input that takes each layer's mask.
inline bool is_network(const Setting& node) { return node.find("layers") != nullptr; }

/// An input that a network gives back changed: `terrain` as `height`, or any raster under its own name.
struct Reshaping {
  const Pin* input = nullptr;
  const Pin* output = nullptr;
};
std::optional<Reshaping> reshaping_by(const NodeType& type, const Setting& network);
/// Has each run of the network go on from what the run before has made of that input.
void chain_runs(std::string_view network, const Reshaping& reshaping, std::vector<LayerRun>& runs);

/// `nodes` is a map from names to settings.
std::vector<LayerRun> layer_runs(std::span<const Layer> layers, const Setting& nodes,
                                 std::vector<Diagnostic>& problems);

}  // namespace croft
