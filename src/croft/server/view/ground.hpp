#pragma once

#include "croft/output/palette.hpp"
#include "croft/server/frame.hpp"

namespace croft::server {

/// How many samples apart the vertices of terrain need be, if it is no nearer than `range`.
std::int64_t ground_step(Metres spacing, Metres range);

/// Of all that `ground_json` reads of a patch, which is much quicker than making that.
std::uint64_t ground_hash(const TerrainPatch& patch);

/// A `GroundPatch`. Its edges are those of the patch, whatever the step.
Json ground_json(const TerrainPatch& patch, std::int64_t step, Vec3 origin, const Palette& palette, Arrays& arrays);

}  // namespace croft::server
