#include <gtest/gtest.h>

#include <map>
#include <vector>

#include "croft/core/files.hpp"
#include "croft/core/paths.hpp"
#include "croft/core/text.hpp"
#include "support/project_paths.hpp"

namespace croft::test {
namespace {

// With their namespaces, and without those that are private to the file. It relies on how the source is formatted.
std::vector<std::string> linked_types_in(std::string_view source) {
  std::vector<std::string> types, scopes{""};
  while (!source.empty()) {
    const std::string_view line = take_line(source), rest = line.substr(line.find(' ') + 1);
    const std::string_view name = rest.substr(0, rest.find(' ')), after = rest.substr(name.size());
    if (line.starts_with("namespace ") && line.ends_with('{')) {
      scopes.push_back(std::string(scopes.back()).append(name).append("::"));
    } else if (line.starts_with("}  // namespace") && scopes.size() > 1) {
      scopes.pop_back();
    } else if ((line.starts_with("struct ") || line.starts_with("class ")) &&
               (after.starts_with(" {") || after.starts_with(" :")) && scopes.back().find('{') == std::string::npos) {
      types.push_back(std::string(scopes.back()).append(name));
    }
  }
  return types;
}

// Of two such types' constructors and destructors, the linker would keep one for both wherever they are not inlined.
TEST(TypeNames, NoTwoTypesHaveOneName) {
  std::map<std::string, std::string> homes;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(source_folder() / "src")) {
    if (const std::string file = utf8(entry.path()); file.ends_with(".hpp") || file.ends_with(".cpp")) {
      for (const std::string& type : linked_types_in(read_file(entry.path()))) {
        EXPECT_EQ(homes.try_emplace(type, file).first->second, file) << type;
      }
    }
  }
  EXPECT_TRUE(homes.contains("croft::Vec3"));
}

}  // namespace
}  // namespace croft::test
