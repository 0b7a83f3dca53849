#pragma once

#include "croft/data/model.hpp"

namespace croft {

/// At most a dozen triangles with the outline and the mean colour of a part that has vertex colours: its bounds if it
/// fills their top, and otherwise a spindle that is widest where it is. Merging vertices would leave a sliver of a
/// tree.
ModelPart stand_in_for(const ModelPart& part);

}  // namespace croft
