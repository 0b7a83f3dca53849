#pragma once

#include <filesystem>
#include <nlohmann/json_fwd.hpp>

#include "croft/core/file_view.hpp"

namespace croft::server {

/// The `Outline` of outline.ts. Throws an Error only if nothing can be made of the world's file.
nlohmann::ordered_json outline_of(const std::filesystem::path& world_file, const FileView& files);

}  // namespace croft::server
