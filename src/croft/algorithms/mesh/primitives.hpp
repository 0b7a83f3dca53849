#pragma once

#include "croft/data/model.hpp"

namespace croft {

/// A wedge is a ramp that rises towards +X. A rock is always the same faceted boulder.
enum class Primitive { box, cone, cylinder, sphere, pyramid, wedge, rock };

/// A closed shape of few triangles, whose full extents are `size`, with its pivot at the bottom centre. It has no
/// texture coordinates.
Model make_primitive(Primitive primitive, Vec3 size, const Material& material);

}  // namespace croft
