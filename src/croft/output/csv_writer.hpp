#pragma once

#include <filesystem>
#include <memory>

#include "croft/graph/layout.hpp"
#include "croft/output/writer.hpp"

namespace croft {

/// Writes `instances.csv` in the folder. An instance that lacks one of the attributes has an empty cell there.
std::unique_ptr<Writer> csv_writer(const std::filesystem::path& folder, const AttributeTypes& attributes);

/// Writes volumes.csv: each volume's id, kind, bounds and properties.
std::unique_ptr<Writer> volumes_csv_writer(const std::filesystem::path& folder, const AttributeTypes& attributes);

}  // namespace croft
