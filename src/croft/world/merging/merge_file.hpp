#pragma once

#include <filesystem>

#include "croft/world/merging/sides.hpp"

namespace croft::merging {

/// Joins the bytes of three versions of any file. `file` is its place in the working tree, which tells its kind; an
/// empty base means that both added it. Text that Croft cannot read is merged by lines, and anything else that it
/// cannot read stays ours, as a conflict.
MergedFile merge_file(const Three<std::string>& versions, const std::filesystem::path& file);

}  // namespace croft::merging
