#pragma once

#include <filesystem>
#include <functional>
#include <string>

#include "croft/formats/archive.hpp"
#include "croft/output/catalog.hpp"

namespace croft {

/// Is given the path of each file of the catalog, relative to the manifest, and what writes it. Its name holds a hash
/// of its content, so one that is there already is right.
using KeepFile =
    std::function<void(const std::string& path, const std::function<void(const std::filesystem::path&)>& write)>;

/// The catalog as JSON, which names a GLB for each model and a file for each image.
std::string store_catalog(const Catalog& catalog, const KeepFile& keep);
void store_images(const ImagesUsed& images, const KeepFile& keep);

/// Throws an Error located at a file.
Catalog load_catalog(std::string_view json, const std::filesystem::path& folder);
std::string load_image(const std::filesystem::path& folder, std::uint64_t hash);

}  // namespace croft
