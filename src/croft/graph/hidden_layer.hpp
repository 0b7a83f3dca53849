#pragma once

#include <algorithm>

#include "croft/graph/layers.hpp"

// A hidden layer is confined to nowhere: its `within` has the empty name, which no layer can.

namespace croft {

inline void hide(Layer& layer) { layer.within.emplace_back(); }

inline bool is_hidden(const Layer& layer) { return std::ranges::count(layer.within, std::string()) > 0; }

/// The layers that its key `within` names.
inline Texts outer_layers(const Layer& layer) {
  Texts names = layer.within;
  std::erase(names, std::string());
  return names;
}

}  // namespace croft
