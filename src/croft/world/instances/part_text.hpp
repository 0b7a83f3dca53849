#pragma once

#include "croft/graph/parts/part_file.hpp"
#include "croft/world/edits/draft.hpp"

namespace croft {

/// Where the world's assembly of that name is, or is to be. Throws an Error if it cannot be a name.
std::filesystem::path assembly_path(const std::filesystem::path& world_file, const std::string& name);
/// Throws an Error that suggests a name.
PartFile read_saved_assembly(const std::filesystem::path& world_file, const FileView& files, const std::string& name);

/// Makes the file have just those parts. Only what differs is written again. Throws an Error if there are none, or if
/// it would no longer be read.
FileView with_parts(const FileView& files, const PartFile& file);

}  // namespace croft
