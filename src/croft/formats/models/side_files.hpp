#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "croft/core/file_view.hpp"

namespace croft {

/// The texture or the library that a model names. Exporters write paths of the artist's own machine, and Windows minds
/// no letter case, so it is also looked for by its name alone, beside the model.
std::optional<std::filesystem::path> find_side_file(const FileView& files, const std::filesystem::path& model,
                                                    std::string name);

}  // namespace croft
