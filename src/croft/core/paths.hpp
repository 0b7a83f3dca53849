#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace croft {

// All text is UTF-8. On Windows a path's own conversions use the system's code page instead, so they are left to these.

inline std::filesystem::path utf8_path(std::string_view text) {
#ifdef _WIN32
  return std::u8string(text.begin(), text.end());
#else
  return text;
#endif
}

/// With `/` between its parts on every system, so that it can be stored.
inline std::string utf8(const std::filesystem::path& path) {
#ifdef _WIN32
  const std::u8string text = path.generic_u8string();
  return {text.begin(), text.end()};
#else
  return path.native();
#endif
}

}  // namespace croft
