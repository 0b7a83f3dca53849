#pragma once

#include "croft/output/picture/color.hpp"

namespace croft {

/// A water's normal, tilted by the ripples that samples `footprint` wide can show.
Vec3 rippled(Vec3 normal, Vec3 place, Metres footprint);

/// The share of light that water, or any smooth thing but a metal, reflects (Schlick 1994). Both have length 1.
double mirrored_share(Vec3 direction, Vec3 normal);
Vec3 mirrored(Vec3 direction, Vec3 normal);
/// Where a ray goes on in the water.
Vec3 refracted(Vec3 direction, Vec3 normal);

/// What a bed looks like through that much water, which is `deep` where there is no end to it.
Color seen_through(Color deep, Color bed, Metres distance);

}  // namespace croft
