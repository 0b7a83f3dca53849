#pragma once

#include <functional>
#include <span>

#include "croft/algorithms/mesh/mesh_builder.hpp"
#include "croft/algorithms/mesh/profile.hpp"
#include "croft/data/curve.hpp"

namespace croft {

struct SweepOptions {
  Profile profile{{{1, 0}, {-1, 0}}};
  /// Whether x = 1 and x = -1 in the profile stand for the path's left and right edges.
  bool stretch = true;
  bool upright = false;
  bool caps = true;
  /// In degrees. Where the profile turns by less, normals are blended.
  double smooth_angle = 35;
  /// The metres that one unit of u covers along the path, and of v across it.
  Vec2 texture_size{1, 1};
  /// Along the path, and with a ground also across it.
  Metres longest_step = kInfinity;
  Metres lift = 0;
  /// If given, it sets the z of each place, and heights count from there rather than from the path.
  std::function<void(std::span<Vec3> places)> ground;
};

/// Adds the surface that the profile traces along the path. With a closed profile it is closed, given caps or a closed
/// path. Around a closed path, u is stretched to a whole number.
void sweep_along(const Path& path, const SweepOptions& options, MeshBuilder& builder);

/// About how many faces that makes, without making them.
double faces_of_sweep(const Path& path, const SweepOptions& options);

}  // namespace croft
