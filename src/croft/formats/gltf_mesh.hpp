#pragma once

#include <span>

#include "croft/core/rotation.hpp"
#include "croft/data/model.hpp"
#include "croft/formats/gltf_document.hpp"

namespace croft {

/// The one pose that a mesh is read in.
struct GltfPose {
  std::span<const double> morph_weights;
  std::span<const Affine> joints;  ///< Empty for no skin.
};

/// A primitive's triangles in Croft's axes, with normals, without unused vertices, and without its material. It has
/// none if the primitive is of points or lines.
ModelPart read_primitive(const GltfDocument& document, const tinygltf::Primitive& primitive, const GltfPose& pose);

}  // namespace croft
