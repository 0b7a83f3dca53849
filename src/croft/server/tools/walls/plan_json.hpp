#pragma once

#include "croft/server/frame.hpp"
#include "croft/server/version.hpp"

namespace croft::server {

/// The buildings as they are written, and the reference image.
Json plan_json(const Version& version, const Json& given, Arrays& arrays);

}  // namespace croft::server
