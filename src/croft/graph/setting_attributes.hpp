#pragma once

#include <initializer_list>
#include <span>
#include <string_view>

#include "croft/data/attributes.hpp"
#include "croft/graph/setting.hpp"

namespace croft {

/// Each map is a row, and each of its keys an attribute, but for those in `skipped`. A list of three numbers is a
/// vector, and one of four a rotation. `tags = [...]` makes each tag a bool. What a row leaves out is blank. Throws an
/// Error for a built-in name, another form, or two types under one name.
Attributes attributes_from(std::span<const Setting> maps, std::initializer_list<std::string_view> skipped = {});

}  // namespace croft
