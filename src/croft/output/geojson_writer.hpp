#pragma once

#include <filesystem>
#include <memory>
#include <span>

#include "croft/data/map_system.hpp"
#include "croft/output/writer.hpp"

namespace croft {

/// Lines and polygons, with their attributes and widths. They are in longitude and latitude if the world's `map`
/// allows, and otherwise in its metres, less `origin`.
std::string geojson_of(std::span<const CurveBatch> batches, const MapSystem& map, Vec3 origin = {});

/// Writes curves.geojson in the folder.
std::unique_ptr<Writer> geojson_writer(const std::filesystem::path& folder, const MapSystem& map, Vec3 origin);

}  // namespace croft
