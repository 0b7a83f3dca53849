#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "croft/engine/chunk.hpp"

namespace croft {

/// What the instances under one node have in common.
struct GlbInstanceKind {
  std::string node;
  std::size_t asset = 0;
  /// Viewers choose the front of a triangle once for a whole node. So mirrored instances are stored reflected in x,
  /// under a node that reflects them back: they land as their points say, face outwards, and share the one mesh.
  bool mirrored = false;

  auto operator<=>(const GlbInstanceKind&) const = default;
};

struct GlbInstances {
  std::vector<std::array<float, 3>> translations, scales;
  std::vector<std::array<float, 4>> rotations;
};

/// A chunk's instances in glTF's axes, relative to its cell's south-west corner.
struct GlbChunk {
  std::string cell;  ///< The name of its cell's node.
  Vec3 origin;       ///< In Croft's axes.
  std::map<GlbInstanceKind, GlbInstances> instances;
};

/// `assets` gives each asset's index by the code of its name.
GlbChunk to_glb_chunk(const Chunk& chunk, const std::map<double, std::size_t>& assets);

}  // namespace croft
