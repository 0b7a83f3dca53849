#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace croft {

/// Loads a shared library for as long as the process lives, and returns the address of one of its functions. Throws an
/// Error located at the file.
void* load_function(const std::filesystem::path& library, const char* name);

/// The names that a shared library, given as its bytes, takes from others. None if it is no such library.
std::vector<std::string> imported_names(std::string_view library);

}  // namespace croft
