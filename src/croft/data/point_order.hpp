#pragma once

#include "croft/data/points.hpp"

namespace croft {

/// In linear time where the ids are hashes.
Points sorted_by_id(const Points& points);

}  // namespace croft
