#include "croft/formats/models/side_files.hpp"

#include <algorithm>

#include "croft/core/paths.hpp"
#include "croft/core/text.hpp"

namespace croft {

std::optional<std::filesystem::path> find_side_file(const FileView& files, const std::filesystem::path& model,
                                                    std::string name) {
  std::ranges::replace(name, '\\', '/');
  const std::filesystem::path folder = model.parent_path();
  const std::filesystem::path alone = utf8_path(name).filename();
  for (const std::filesystem::path& path : {folder / utf8_path(name), folder / alone}) {
    std::error_code unknown;
    const auto type = std::filesystem::status(path, unknown).type();
    if ((type == std::filesystem::file_type::regular || type == std::filesystem::file_type::not_found) &&
        files.version(path)) {
      return path;
    }
  }
  const std::string ending = in_lower_case(utf8(alone.extension()));
  for (const std::filesystem::path& path : files.list(folder.empty() ? "." : folder, ending)) {
    if (in_lower_case(utf8(path.filename())) == in_lower_case(utf8(alone))) {
      return path;
    }
  }
  return std::nullopt;
}

}  // namespace croft
