#pragma once

#include "croft/data/model.hpp"

namespace croft {

/// With a line at each metre and a fainter one at each quarter, for texture coordinates that are in metres. The
/// material's colour tints it.
Material with_metre_grid(Material material);

}  // namespace croft
