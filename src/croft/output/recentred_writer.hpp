#pragma once

#include <memory>

#include "croft/output/writer.hpp"

namespace croft {

/// For a writer of world coordinates: it is handed instances, meshes and volumes with `origin` taken from their places.
std::unique_ptr<Writer> recentred(std::unique_ptr<Writer> writer, Vec3 origin);

}  // namespace croft
