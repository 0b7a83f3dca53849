#include "croft/server/tools/blocks/block_ids.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "croft/core/paths.hpp"
#include "croft/core/spelling.hpp"

namespace croft::server {

std::string BlockIds::name_of(const std::filesystem::path& file) const {
  return utf8(file.lexically_relative(world_.folder()));
}

std::string BlockIds::id_of(const std::filesystem::path& file, const std::string& name) const {
  return name_of(file) + '/' + name;
}

std::filesystem::path BlockIds::file(const std::string& name) const {
  std::vector<std::string> known;
  for (const std::filesystem::path& path : paths_) {
    if (known.emplace_back(name_of(path)) == name) {
      return path;
    }
  }
  throw Error(fmt::format("there is no file of blocks {}; {}", in_quotes(name), suggest(name, known)));
}

FoundBlock BlockIds::block(const Json& id) const {
  const auto text = id.get<std::string>();
  const std::size_t slash = text.rfind('/');
  FoundBlock found{read_block_file(world_.files(), file(text.substr(0, slash)))};
  found.block = &found.file->named(text.substr(slash + 1));
  return found;
}

std::vector<FoundBlock> BlockIds::blocks(const Json& ids) const {
  std::vector<FoundBlock> found;
  std::ranges::transform(ids, std::back_inserter(found), [&](const Json& id) { return block(id); });
  if (found.empty()) {
    throw Error("no block is named; give one or more");
  }
  return found;
}

}  // namespace croft::server
