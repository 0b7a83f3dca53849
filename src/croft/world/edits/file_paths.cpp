#include "croft/world/edits/file_paths.hpp"

#include <algorithm>
#include <set>

#include "croft/core/paths.hpp"

namespace croft {
namespace {

// What these read, beside their own file, if they are given no "path".
const std::map<std::string_view, std::string> kFoldersBeside{{"blocks", "blocks"}, {"curve_files", "curves"}};

bool leads_to_path(const WrittenWorld& world, const WrittenNode& node, const TomlPath& key,
                   std::set<const Pin*>& seen) {
  const Pin* pin = node.pin_at(key);
  if (pin == nullptr || pin->options.declared == nullptr || !seen.insert(pin).second) {
    return pin != nullptr && pin->param_kind == ParamKind::file;
  }
  const WrittenGraph* inner = world.inside(node.network.empty() ? node : world.main().node(node.network));
  return inner != nullptr && std::ranges::any_of(inner->nodes, [&](const WrittenNode& reader) {
           return std::ranges::any_of(reader.mentions, [&](const Mention& mention) {
             return !mention.is_wire() && mention.name == pin->name && leads_to_path(world, reader, mention.key, seen);
           });
         });
}

}  // namespace

bool is_path_setting(const WrittenWorld& world, const WrittenNode& node, const TomlPath& key) {
  std::set<const Pin*> seen;
  return leads_to_path(world, node, key, seen);
}

std::string rebased_path(const std::string& path, const std::filesystem::path& from, const std::filesystem::path& to) {
  const std::string portable = portable_path(path.substr(path.starts_with("$$") || path.starts_with("@@") ? 1 : 0));
  if (from == to || portable.empty() || utf8_path(portable).is_absolute()) {
    return path;
  }
  const std::string moved = utf8((from / utf8_path(portable)).lexically_normal().lexically_relative(to));
  return moved.starts_with('$') || moved.starts_with('@') ? "./" + moved : moved;
}

std::map<std::string, std::string> rebased_paths(const WrittenWorld& world, const WrittenNode& node,
                                                 const std::filesystem::path& from, const std::filesystem::path& to) {
  std::map<std::string, std::string> paths;
  if (from == to || node.type == nullptr) {
    return paths;
  }
  for (const Setting& setting : node.body.items) {
    const TomlPath key{setting.key};
    if (setting.is_text() && std::ranges::count(node.mentions, key, &Mention::key) == 0 &&
        is_path_setting(world, node, key)) {
      paths[setting.key] = rebased_path(setting.text, from, to);
    }
  }
  const auto usual = kFoldersBeside.find(node.type->name);
  if (usual != kFoldersBeside.end() && node.subgraph == nullptr && node.body.find("path") == nullptr) {
    paths["path"] = rebased_path(usual->second, from, to);
  }
  return paths;
}

}  // namespace croft
