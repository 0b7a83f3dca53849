#include "croft/world/edits/node_paths.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "croft/core/paths.hpp"
#include "croft/core/spelling.hpp"

namespace croft {
namespace {

namespace fs = std::filesystem;

/// A path such as "north[oak]/pines/seeds", followed through the graphs.
struct FollowedPath {
  std::string path;
  const WrittenGraph* graph = nullptr;
  const WrittenNode* node = nullptr;
};

// The names of items, in brackets, may hold slashes.
std::size_t end_of_step(std::string_view path, std::size_t at) {
  for (int depth = 0; at < path.size() && (depth > 0 || path[at] != '/'); ++at) {
    depth += path[at] == '[' ? 1 : path[at] == ']' ? -1 : 0;
  }
  return at;
}

// A step is a node's name, and after that of a network comes its layer's in brackets.
std::string changed_step(const PathChange& change, std::string step, const std::string& name) {
  const bool has_item = step.size() > name.size();
  const std::string item = has_item ? step.substr(name.size() + 1, step.find(']') - name.size() - 1) : "";
  if (const auto layer = change.names.find(item);
      has_item && layer != change.names.end() && change.graph.node(item).network == name) {
    step.replace(name.size() + 1, item.size(), layer->second);
  }
  if (const auto node = change.names.find(name);
      node != change.names.end() && change.graph.node(name).role == WrittenNode::Role::node) {
    step.replace(0, name.size(), node->second);
  }
  return step;
}

FollowedPath followed(const WrittenWorld& world, const PathChange& change, std::string_view path) {
  FollowedPath found;
  const WrittenGraph* graph = &world.main();
  for (std::size_t at = 0, end = 0; end < path.size(); at = end + 1) {
    end = end_of_step(path, at);
    const std::string step(path.substr(at, end - at));
    const std::string name = graph != nullptr && graph->find(step) != nullptr ? step : step.substr(0, step.find('['));
    found.graph = graph;
    found.node = graph != nullptr ? graph->find(name) : nullptr;
    found.path += (at == 0 ? "" : "/") + (graph == &change.graph ? changed_step(change, step, name) : step);
    graph = found.node != nullptr ? world.inside(*found.node) : nullptr;
  }
  return found;
}

void follow_in_files(Draft& draft, const WrittenWorld& world, const PathChange& change) {
  const auto follow = [&](const fs::path& file, const TomlPath& key, const Setting* path) {
    if (path != nullptr && path->is_text()) {
      draft.change(file, {key, Setting::of_text(followed(world, change, path->text).path)});
    }
  };
  for (const fs::path& file : world.files().list(world.folder() / "baked", ".toml")) {
    follow(file, {"node"}, draft.text(file).find({"node"}));
  }
  for (const fs::path& file : world.files().list(world.folder() / "overrides", ".toml")) {
    const Setting* edits = draft.text(file).find({"instances"});
    for (const Setting& edit : edits != nullptr ? std::span(edits->items) : std::span<const Setting>()) {
      follow(file, {"instances", edit.key, "spawn"}, edit.find("spawn"));
    }
  }
}

bool has_usual_folder(const WrittenNode& node, std::string_view kind) {
  return node.type != nullptr && node.subgraph == nullptr && node.type->name == kind &&
         node.body.find("folder") == nullptr;
}

bool is_folder_named(const WrittenWorld& world, const fs::path& folder) {
  const auto names_it = [&](const WrittenNode& node) {
    const std::string paint = node.body.find("paint") != nullptr ? node.text_of("paint") : node.id;
    const fs::path named = node.role == WrittenNode::Role::layer
                               ? world.folder() / "paint" / utf8_path(paint)
                               : node.file().parent_path() / utf8_path(node.text_of("folder"));
    return (named / "").lexically_normal() == folder / "";
  };
  return std::ranges::any_of(world.graphs(),
                             [&](const WrittenGraph& graph) { return std::ranges::any_of(graph.nodes, names_it); });
}

// By their folders, with those that are not saved yet.
std::map<fs::path, std::set<fs::path>> files_under(const FileView& files, const fs::path& top) {
  std::map<fs::path, std::set<fs::path>> found;
  std::error_code unknown;
  for (fs::recursive_directory_iterator entry(top, unknown); entry != fs::end(entry); entry.increment(unknown)) {
    if (entry->is_regular_file(unknown) && !files.unsaved().contains(entry->path())) {
      found[entry->path().parent_path()].insert(entry->path());
    }
  }
  for (const auto& [path, bytes] : files.unsaved()) {
    if (bytes && utf8(path).starts_with(utf8(top / ""))) {
      found[path.parent_path()].insert(path);
    }
  }
  return found;
}

void follow_in_tiles(Draft& draft, const WrittenWorld& world, const PathChange& change, const std::string& kind) {
  const fs::path top = world.folder() / utf8_path(kind);
  const auto folders = files_under(world.files(), top);
  for (const auto& [folder, files] : folders) {
    const FollowedPath now = followed(world, change, utf8(folder.lexically_relative(top)));
    const fs::path moved = top / utf8_path(now.path);
    if (moved == folder || now.node == nullptr || !has_usual_folder(*now.node, kind) ||
        shared_folder_of(world, *now.graph, *now.node)) {
      continue;
    }
    if (is_folder_named(world, folder) || is_folder_named(world, moved) || folders.contains(moved)) {
      throw Error(fmt::format(R"(the tiles of {} cannot move to {}/{}, since one of the two folders serves something )"
                              R"(else too; give it a "folder" first)",
                              in_quotes(now.node->id), kind, now.path));
    }
    for (const fs::path& file : files) {
      draft.write(moved / file.filename(), world.files().read(file));
      draft.write(file, std::nullopt);
    }
  }
  // Nor may a node that has no tiles come to read those of another.
  for (const auto& [old, name] : &change.graph == &world.main() ? change.names : std::map<std::string, std::string>()) {
    const WrittenNode& node = change.graph.node(old);
    if (has_usual_folder(node, kind) && folders.contains(top / utf8_path(name)) &&
        !shared_folder_of(world, change.graph, node)) {
      throw Error(fmt::format("{}/{} holds other tiles; choose another name", kind, name));
    }
  }
}

}  // namespace

void follow_paths(Draft& draft, const WrittenWorld& world, const PathChange& change) {
  follow_in_files(draft, world, change);
  follow_in_tiles(draft, world, change, "paint");
  follow_in_tiles(draft, world, change, "sculpt");
}

std::optional<fs::path> shared_folder_of(const WrittenWorld& world, const WrittenGraph& graph,
                                         const WrittenNode& node) {
  const std::string kind = node.text_of("type");
  const fs::path folder = world.folder() / utf8_path(kind) / utf8_path(node.id);
  const bool has_tiles =
      &graph == &world.main() && (kind == "paint" || kind == "sculpt") && has_usual_folder(node, kind);
  return has_tiles && is_folder_named(world, folder) ? std::optional(folder) : std::nullopt;
}

}  // namespace croft
