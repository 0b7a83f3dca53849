#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "croft/world/world.hpp"

namespace croft::test {

/// A parser, with what is done next to all that it accepts.
struct FuzzTarget {
  std::string_view name;
  /// Whatever the bytes, it returns or throws an Error.
  void (*read)(std::string_view bytes);
  /// Inputs that it accepts.
  std::vector<std::string> (*seeds)();
};

std::vector<FuzzTarget> fuzz_targets();

std::vector<FuzzTarget> file_targets();
std::vector<FuzzTarget> world_targets();
FuzzTarget command_target();

/// For files that are only in a `FileView`. On disk it holds just an empty world.toml.
const std::filesystem::path& fuzz_folder();
/// A view that is confined to that folder, and holds one file.
FileView view_with(const std::filesystem::path& name, std::string_view bytes);

}  // namespace croft::test
