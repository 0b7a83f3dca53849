#pragma once

#include "croft/algorithms/booleans/surface.hpp"

namespace croft::booleans {

/// Joins the patches of a closed surface into a solid with no T-junctions and no slivers, in which every edge has two
/// faces.
Solid stitched(const std::map<Finish, Surface::Layer>& layers);

}  // namespace croft::booleans
