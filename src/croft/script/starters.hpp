#pragma once

#include <span>
#include <string_view>

namespace croft {

struct StarterText {
  std::string_view name;
  std::string_view text;
};

/// The files of lua/, which the build puts into the library.
std::span<const StarterText> starter_texts();

/// A script of that form, which works as it is. Throws an Error that suggests a form.
std::string_view starting_script(std::string_view form);
/// The API, for the Lua language server.
std::string_view script_annotations();

}  // namespace croft
