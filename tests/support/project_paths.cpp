#include "support/project_paths.hpp"

namespace croft::test {

std::filesystem::path source_folder() { return CROFT_SOURCE_FOLDER; }

std::filesystem::path build_folder() { return CROFT_BUILD_FOLDER; }

}  // namespace croft::test
