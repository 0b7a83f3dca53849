#pragma once

#include "croft/formats/assembly.hpp"
#include "croft/formats/models/model_objects.hpp"

namespace croft {

/// A part and an asset for each object that is seen. OBJ stores no pivots, so each stands on the bottom centre of its
/// bounds. Names give tags, as in glTF.
Assembly assembly_of(const MeshFile& file, const AssemblyOptions& options);

}  // namespace croft
