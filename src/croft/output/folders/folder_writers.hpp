#pragma once

#include <memory>

#include "croft/output/folders/folder_writer.hpp"

// docs/engines.md gives what each writes.

namespace croft {

std::unique_ptr<FolderWriter> gltf_folder_writer(const std::filesystem::path& folder, const FolderExport& job);
std::unique_ptr<FolderWriter> usd_folder_writer(const std::filesystem::path& folder, const FolderExport& job);
std::unique_ptr<FolderWriter> godot_folder_writer(const std::filesystem::path& folder, const FolderExport& job);
std::unique_ptr<FolderWriter> unity_folder_writer(const std::filesystem::path& folder, const FolderExport& job);
std::unique_ptr<FolderWriter> unreal_folder_writer(const std::filesystem::path& folder, const FolderExport& job);

}  // namespace croft
