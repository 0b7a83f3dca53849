#pragma once

#include <string_view>

#include "croft/core/error.hpp"
#include "croft/formats/picture.hpp"

namespace croft {

/// Any PNG, with all its bits. Gamma is ignored. Throws an Error at `file`.
Picture open_png(std::string_view bytes, const Location& file);

}  // namespace croft
