#include "croft/world/blocks/world_blocks.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "croft/core/paths.hpp"
#include "croft/graph/toml_settings.hpp"
#include "croft/world/block_assets.hpp"
#include "croft/world/block_text.hpp"
#include "croft/world/blocks/block_tables.hpp"
#include "croft/world/edits/names.hpp"
#include "croft/world/edits/node_edits.hpp"

namespace croft {
namespace {

// A `blocks` node, or an asset that is made of blocks.
struct BlockReader {
  const Setting* table = nullptr;
  /// In its file.
  TomlPath keys;
  /// A file, or a folder of them.
  std::filesystem::path path;
  /// Both are null for an asset.
  const WrittenGraph* graph = nullptr;
  const WrittenNode* node = nullptr;

  bool reads(const std::filesystem::path& file) const { return path == file || path == file.parent_path(); }
  bool builds(const std::filesystem::path& file) const {
    return node != nullptr && reads(file) && table->find("block") == nullptr;
  }
};

std::filesystem::path path_read_by(const Setting& table, std::string_view key) {
  const Setting* given = table.find(key);
  const std::filesystem::path folder = utf8_path(table.where.file).parent_path();
  const std::filesystem::path path =
      (folder / (utf8_path(given != nullptr ? given->text : "blocks"))).lexically_normal();
  return path.has_filename() ? path : path.parent_path();
}

std::vector<BlockReader> block_readers_in(const WrittenWorld& world) {
  std::vector<BlockReader> readers;
  for (const WrittenGraph& graph : world.graphs()) {
    for (const WrittenNode& node : graph.nodes) {
      if (!graph.is_preset && node.type != nullptr && node.subgraph == nullptr && node.type->name == "blocks") {
        readers.push_back({&node.body, node.path, path_read_by(node.body, "path"), &graph, &node});
      }
    }
  }
  for (const Setting& asset : world.tables().assets.items) {
    if (const Setting* file = asset.find("file");
        file != nullptr ? names_block_file(*file) : asset.find("block") != nullptr) {
      readers.push_back({&asset, {"assets", asset.key}, path_read_by(asset, "file")});
    }
  }
  return readers;
}

std::vector<std::filesystem::path> block_files_at(const FileView& files, const std::filesystem::path& path) {
  try {
    std::error_code unknown;
    return !std::filesystem::is_directory(path, unknown) && files.version(path) ? std::vector{path}
                                                                                : files.list(path, ".toml");
  } catch (const Error&) {
    // It is the problem of the node that names it, and is told there.
    return {};
  }
}

bool is_read_by_another(const WrittenGraph& graph, const WrittenNode& node) {
  return std::ranges::any_of(graph.nodes, [&](const WrittenNode& other) {
    return std::ranges::any_of(other.mentions,
                               [&](const Mention& mention) { return mention.is_wire() && mention.name == node.id; });
  });
}

FileView with_node_setting(const std::filesystem::path& world_file, const Made& made, const std::string& key,
                           const std::string& text) {
  const WrittenWorld world(world_file, made.files);
  Draft draft(made.files);
  world.main().node(made.names.at(0)).set(draft, {key}, Setting::of_text(text));
  return draft.finished();
}

FileView with_output_of(const WrittenWorld& world, const std::string& node) {
  const NewNode output{.type = "output_mesh", .from = WireStart{node, "meshes"}};
  return with_node_setting(world.file(), add_node(world, world.main(), output), "collider", "pieces");
}

void empty_blocks(Setting& root, const std::set<std::string>& names) {
  for (Setting& table : std::ranges::find(root.items, "blocks", &Setting::key)->items) {
    if (names.contains(table.key)) {
      std::erase_if(table.items, [](const Setting& entry) { return entry.key != "parent"; });
    }
  }
}

}  // namespace

std::vector<std::filesystem::path> block_files_of(const WrittenWorld& world) {
  std::set<std::filesystem::path> paths{world.folder() / "blocks"}, found;
  std::ranges::for_each(block_readers_in(world), [&](const BlockReader& reader) { paths.insert(reader.path); });
  for (const std::filesystem::path& path : paths) {
    std::ranges::copy(block_files_at(world.files(), path), std::inserter(found, found.end()));
  }
  return {found.begin(), found.end()};
}

std::filesystem::path usual_block_file(const WrittenWorld& world) {
  // A file that assets are made of is not also put into the world.
  const std::vector<BlockReader> readers = block_readers_in(world);
  const auto path_of = [&](const std::string& stem) { return world.folder() / "blocks" / (utf8_path(stem + ".toml")); };
  return path_of(free_name("main", [&](const std::string& stem) {
    const std::filesystem::path file = path_of(stem);
    return world.files().version(file) && !is_block_file_built(world, file) &&
           std::ranges::any_of(readers, [&](const BlockReader& one) { return one.reads(file) && !one.builds(file); });
  }));
}

bool is_block_file_built(const WrittenWorld& world, const std::filesystem::path& file) {
  return std::ranges::any_of(block_readers_in(world), [&](const BlockReader& reader) {
    return reader.builds(file) && is_read_by_another(*reader.graph, *reader.node);
  });
}

FileView with_blocks_built(const WrittenWorld& world, const std::filesystem::path& file) {
  if (is_block_file_built(world, file)) {
    return world.files();
  }
  for (const BlockReader& reader : block_readers_in(world)) {
    if (reader.builds(file) && reader.graph == &world.main()) {
      return with_output_of(world, reader.node->id);
    }
  }
  // The folder's other files may be assets, or be built in some other way, so then it reads only this one.
  const Made made = add_node(world, world.graph_to_edit(""), {.type = "blocks"});
  const bool takes_folder =
      file.parent_path() == world.folder() / "blocks" &&
      std::ranges::none_of(block_readers_in(world), [&](const BlockReader& reader) {
        return reader.path == file.parent_path() || reader.path.parent_path() == file.parent_path();
      });
  const std::string path = utf8(file.lexically_relative(world.folder()));
  const WrittenWorld now(world.file(), takes_folder ? made.files : with_node_setting(world.file(), made, "path", path));
  return with_output_of(now, made.names.at(0));
}

FileView rename_block(const WrittenWorld& world, const FoundBlock& found, const std::string& name) {
  const BlockFile& file = *found.file;
  const std::string& was = found.block->name;
  if (name == was) {
    return world.files();
  }
  check_name_is_free(file, name);
  Draft draft(world.files());
  draft.text(file.path).rename({"blocks", was}, name);
  for (const Block* child : file.children_of(was)) {
    draft.change(file.path, {{"blocks", child->name, "parent"}, Setting::of_text(name)});
  }
  const std::string stem = utf8(file.path.stem()) + '/';
  for (const BlockReader& reader : block_readers_in(world)) {
    const Setting* named = reader.table->find("block");
    if (named != nullptr && reader.reads(file.path) && (named->text == was || named->text == stem + was)) {
      TomlPath keys = reader.keys;
      keys.emplace_back("block");
      draft.change(utf8_path(named->where.file), {keys, Setting::of_text(named->text == was ? name : stem + name)});
    }
  }
  // For its check that the file can still be read.
  return BlockText(draft.finished(), file.path).finish();
}

FileView with_blocks_emptied(FileView files, std::span<const FoundBlock> blocks) {
  std::map<std::filesystem::path, std::set<std::string>> names;
  for (const FoundBlock& found : blocks) {
    std::ranges::for_each(family_of(found), [&](const Block* block) { names[found.file->path].insert(block->name); });
  }
  for (const auto& [path, some] : names) {
    Setting root = read_versioned_toml(files, path, 1);
    empty_blocks(root, some);
    files = files.with(path, toml_lines(root));
  }
  return files;
}

}  // namespace croft
