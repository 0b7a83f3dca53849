#pragma once

#include <cstddef>

#include "croft/data/model.hpp"

namespace croft {

std::size_t triangle_count(const Model& model);

/// With about `triangles` of its triangles, and only the vertices that they use. Where keeping its seams would leave
/// far more, nearby vertices are merged whatever the surface. It keeps at least one.
ModelPart simplified(const ModelPart& part, std::size_t triangles);

/// Each part with about that share of its triangles.
Model simplified(const Model& model, double share);

}  // namespace croft
