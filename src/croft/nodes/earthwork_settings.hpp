#pragma once

#include "croft/algorithms/ways/earthworks.hpp"
#include "croft/data/curve.hpp"
#include "croft/graph/node.hpp"

/// What `carve` and `flatten` share.
namespace croft::nodes::earthwork {

inline constexpr std::array<std::string_view, 3> kModeNames{"both", "raise", "lower"};

inline constexpr Input<Raster> kTerrain{"terrain", "The heights.", {.items = Items::each}};
inline constexpr Param<Metres> kFalloff{"falloff",
                                        "The width of the banks, over which it blends into the ground.",
                                        {.initial = 10, .min = 0, .max = 1000, .unit = "m"}};
inline constexpr Choice<EarthMoves> kMode{"mode", "Which way the ground may move.", kModeNames};
inline constexpr Output<Raster> kHeight{"height", "The new heights."};
inline constexpr Output<Raster> kBanks{"banks", "A mask of the banks: 1 at their inner edge, fading to 0 outwards."};

inline void give(Run& run, const Output<Raster>& bed, Earthworks works) {
  run.set(kHeight, std::move(works.height));
  run.set(bed, std::move(works.bed));
  run.set(kBanks, std::move(works.banks));
}

/// Curves that were drawn in plan lie at height 0. Warns if all do, and the ground under them is far from that.
inline void warn_if_heightless(Setup& setup, const Pin& pin, const Curves& curves, std::string_view remedy) {
  constexpr Metres kFar = 5;
  for (std::size_t curve = 0; curve < curves.size(); ++curve) {
    if (std::ranges::any_of(curves[curve].paths[0].vertices, [](const auto& at) { return at.position.z != 0; })) {
      return;
    }
  }
  if (curves.size() > 0) {
    const Vec3 start = curves[0].paths[0].vertices[0].position;
    if (std::abs(setup.now().sample(kTerrain, std::array{start.x}, std::array{start.y})[0]) > kFar) {
      setup.warn(pin, "these curves lie at height 0, far from the ground; " + std::string(remedy));
    }
  }
}

}  // namespace croft::nodes::earthwork
