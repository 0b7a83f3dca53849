#pragma once

#include <filesystem>

#include "croft/formats/assembly.hpp"

namespace croft {

/// The instances.csv of a built world, also after a spreadsheet has saved it. It needs the columns `asset`, `x` and
/// `y`, and has no models. Throws an Error located in the file.
Assembly read_csv_assembly(const std::filesystem::path& path, const AssemblyOptions& options);

}  // namespace croft
