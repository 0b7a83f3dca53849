#pragma once

#include "croft/algorithms/curves/clipping.hpp"
#include "croft/data/mesh.hpp"

namespace croft {

/// A closed mesh with upright sides, from one height to the other. It has no normals or texture coordinates. The
/// polygon may touch itself at corners, but must have no strip of no width.
Mesh prism_of(const Polygon& polygon, Range heights);

}  // namespace croft
