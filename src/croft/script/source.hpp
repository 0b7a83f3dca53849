#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace croft::script {

/// A script's text, ready for Lua.
struct Source {
  std::string file;
  /// Lua's own `^` calls the C library, whose results change with the processor. So each `a ^ b` is written here as
  /// `a ^true^ b`, which reaches Croft's `pow` by way of a metamethod of booleans. The lines stay as they were.
  std::string text;
  /// For each name, the lines on which it may be assigned to: first those where it surely is.
  std::map<std::string, std::vector<int>, std::less<>> assignments;
};

/// What is not Lua is left for Lua to refuse. Throws an Error only for too many bytes.
Source read_source(std::string file, std::string_view bytes);

}  // namespace croft::script
