#pragma once

#include <iomanip>
#include <nlohmann/json.hpp>
#include <sstream>

#include "support/world_folder.hpp"

namespace croft::test {

class GreyboxFolder : public WorldFolder {
 public:
  GreyboxFolder() {
    write("world.toml",
          "format = 1\n[world]\nbounds = [-50, -50, 50, 50]\n[nodes]\nall = { type = 'blocks' }\n"
          "built = { type = 'output_mesh', meshes = '@all' }\n");
  }

  /// The words after `croft block`, less the world's.
  Ending block(const std::string& line) const {
    std::vector<std::string> words{"block"};
    std::istringstream stream(line);
    for (std::string word; stream >> std::quoted(word);) {
      words.push_back(word);
    }
    words.insert(words.begin() + 2, ".");
    return run(words);
  }
  std::string digest(const std::string& flag = "--quiet") const {
    return nlohmann::json::parse(output_of({"build", ".", "--format", "none", "--json", flag}))["digest"];
  }
};

}  // namespace croft::test
