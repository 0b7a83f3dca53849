#pragma once

#include <vector>

#include "croft/core/file_view.hpp"
#include "croft/data/model.hpp"
#include "croft/graph/setting.hpp"

namespace croft {

/// Loads one entry of `[assets]`. After a problem, which is added to `problems`, it still has its name.
Asset read_asset(const Setting& entry, const FileView& files, std::vector<Diagnostic>& problems,
                 std::vector<Diagnostic>& warnings);

}  // namespace croft
