// All that a native plug-in needs. It declares its nodes as Croft's own do, and lists them once:
//
//   CROFT_PLUGIN(kFirstType, kSecondType)
//
// docs/plugins.md lists the names that later versions keep.
#pragma once

#include <vector>

#include "croft/algorithms/curves/curve_index.hpp"
#include "croft/algorithms/points/point_tree.hpp"
#include "croft/algorithms/raster/sampling.hpp"
#include "croft/core/maths.hpp"
#include "croft/core/parallel.hpp"
#include "croft/data/mesh.hpp"
#include "croft/data/point_rows.hpp"
#include "croft/graph/local_content.hpp"
#include "croft/graph/node.hpp"
#include "croft/graph/spill_guard.hpp"
#include "croft/plugin_interface.hpp"

#ifdef __FAST_MATH__
#error "Fast maths gives other results on other machines. Build the plug-in without it."
#endif

// Croft finds the mark in the file, so it never loads a plug-in that was built with other headers.
#define CROFT_PLUGIN(...)                                                                                         \
  extern "C" [[gnu::visibility("default")]] const char* croft_plugin_mark() {                                     \
    static constexpr char kMark[] = CROFT_PLUGIN_MARK CROFT_PLUGIN_INTERFACE;                                     \
    return kMark;                                                                                                 \
  }                                                                                                               \
  extern "C" [[gnu::visibility("default")]] void croft_plugin_nodes(std::vector<const croft::NodeType*>* all) {   \
    for (const croft::NodeType& type : std::vector<std::reference_wrapper<const croft::NodeType>>{__VA_ARGS__}) { \
      all->push_back(&type);                                                                                      \
    }                                                                                                             \
  }
