#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace croft::merging {

/// In the world's folder.
constexpr std::string_view kAttributesFile = ".gitattributes";

/// Whether the text of that file sends anything to the driver.
bool names_the_driver(std::string_view attributes);

/// That text, with those of the lines that send its files to the driver which it lacks.
std::string with_merge_attributes(std::string attributes);

/// A line for a POSIX shell that makes `program` the driver in the clone that holds `folder`.
std::string driver_config_command(const std::filesystem::path& folder, const std::filesystem::path& program);

}  // namespace croft::merging
