#pragma once

#include "croft/core/file_view.hpp"
#include "croft/data/model.hpp"
#include "croft/graph/setting.hpp"

namespace croft {

/// Whether an asset's `file` is one of blocks.
bool names_block_file(const Setting& file);

/// From an asset's keys `file` and `block`, of which one may be null: that block about its pivot, or else the whole
/// file about its origin. With no file, the block is looked for in the folder `blocks`. Throws an Error.
Model block_model(const FileView& files, const Setting* file, const Setting* block, std::vector<Diagnostic>& warnings);

}  // namespace croft
