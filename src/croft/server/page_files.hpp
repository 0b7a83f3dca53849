#pragma once

#include <span>
#include <string_view>

namespace croft::server {

struct PageFile {
  std::string_view name;
  std::string_view bytes;
};

/// The bundle of editor/, which the build puts into the program.
std::span<const PageFile> page_files();

}  // namespace croft::server
