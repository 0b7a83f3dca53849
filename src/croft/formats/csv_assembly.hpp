#pragma once

#include <filesystem>

#include "croft/core/file_view.hpp"
#include "croft/formats/assembly.hpp"

namespace croft {

/// With "0x" before it if a spreadsheet would take it for a number, and round it.
std::string id_for_sheet(std::uint64_t id);
std::optional<std::uint64_t> id_in_sheet(const std::string& cell);

/// The instances.csv of a built world, also after a spreadsheet has saved it. It needs the columns `asset`, `x` and
/// `y`, and has no models. Throws an Error located in the file.
Assembly read_csv_assembly(const std::filesystem::path& path, const AssemblyOptions& options,
                           const FileView& files = {});

}  // namespace croft
