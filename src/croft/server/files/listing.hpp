#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

namespace croft::server {

/// The files under those folders that have one of the endings, in any letter case, as paths from `from` and in order.
/// Hidden ones and links are left out, and it stops at a few thousand. Throws an Error for very many endings.
std::vector<std::string> files_under(std::span<const std::filesystem::path> folders,
                                     const std::vector<std::string>& endings, const std::filesystem::path& from);

}  // namespace croft::server
