#pragma once

#include "croft/server/frame.hpp"
#include "croft/server/version.hpp"

namespace croft::server {

/// The triangles that an export would collide as, in a square round the place `at`.
Json collision_near(const Version& version, const Json& given, Arrays& arrays);
/// The navigation mesh there, as its largest island and the rest.
Json navigation_near(const Version& version, const Json& given, Arrays& arrays);

}  // namespace croft::server
