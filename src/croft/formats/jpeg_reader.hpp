#pragma once

#include <string_view>

#include "croft/core/error.hpp"
#include "croft/formats/picture.hpp"

namespace croft {

/// The right way up, as a viewer shows it. Throws an Error at `file`.
Picture open_jpeg(std::string_view bytes, const Location& file);

}  // namespace croft
