#pragma once

#include <optional>
#include <string>

#include "croft/core/rotation.hpp"
#include "croft/data/model.hpp"

namespace croft {

/// What a map does to normals: its inverse transpose, up to a positive factor. Made of cofactors, it exists even for a
/// map that flattens.
Affine normal_map_of(const Affine& map);

/// Normals and tangents follow the surface, and a mirrored model still faces outwards.
ModelPart transformed(ModelPart part, const Affine& map);
Model transformed(Model model, const Affine& map);

/// Moves one vertex, with its normal and tangent.
void transform_vertex(ModelPart& part, std::size_t vertex, const Affine& map);

/// Makes the triangles face the other way.
void reverse_winding(ModelPart& part);

/// With three vertices of its own for each triangle, and the triangle's normal at them. Tangents are dropped.
ModelPart faceted(const ModelPart& part);

/// Adds triangles to a part, keeping its material. Where only one of the two has colours or texture coordinates, the
/// other's are white or 0. They must agree on whether they have normals and tangents.
void append(ModelPart& part, const ModelPart& more);

Box bounds_of(const Model& model);

/// What is wrong with the model, if anything: no triangles, a list of the wrong length, an index out of range, a number
/// that is not finite, a normal that is not of length 1, or a texture without coordinates.
std::optional<std::string> find_defect(const Model& model);

}  // namespace croft
