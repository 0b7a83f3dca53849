#include "croft/world/includes.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "croft/core/files.hpp"
#include "croft/core/paths.hpp"
#include "croft/core/spelling.hpp"
#include "croft/graph/section.hpp"
#include "croft/graph/toml_settings.hpp"
#include "croft/script/script_type.hpp"
#include "croft/world/plugins.hpp"

namespace croft {
namespace {

namespace fs = std::filesystem;

constexpr Param<FilePath> kIncluded{"include", ""};
constexpr std::size_t kDeepestInclude = 32;

class IncludeReader {
 public:
  IncludeReader(const FileView& files, std::vector<Diagnostic>& problems) : files_(files), problems_(problems) {}

  void read(const fs::path& file) {
    const Setting root = read_versioned_toml(files_, file, kWorldFormat);
    const bool is_first = open_.empty();
    Section section(root, "",
                    {"format", "include", "world", "budget", "navigation", "params", "assets", "materials", "layers",
                     "placements", "nodes"},
                    problems_);
    if (is_first) {
      tables.world = section.table("world");
    } else if (const Setting* world = section.find("world")) {
      section.report(world->where, "an included file cannot have a [world]; move that into the file that includes it");
    }
    if (section.find("budget") != nullptr && tables.budget.items.empty()) {
      tables.budget = section.table("budget");
    }
    if (section.find("navigation") != nullptr && tables.navigation.items.empty()) {
      tables.navigation = section.table("navigation");
    }
    open_.push_back(utf8(file));
    seen_.insert(real_path(file));
    add_entries(section.table("params"), "parameter", tables.params);
    add_entries(section.table("assets"), "asset", tables.assets);
    add_entries(section.table("materials"), "material", tables.materials);
    add_entries(section.table("nodes"), "node", tables.nodes);
    if (folders_.insert(file.parent_path()).second) {
      add_subgraphs(file.parent_path() / "graphs");
      add_scripts(file.parent_path() / "scripts");
    }
    if (const Setting* list = section.find("include")) {
      for (const Setting& entry : list->kind == Setting::Kind::list ? std::span(list->items) : std::span(list, 1)) {
        section.attempt(entry.where, [&] { include(utf8_path(read_setting(kIncluded, entry).path)); });
      }
    }
    // After those of the included files, so that at one priority the including file's win.
    add_list(section, "layers", tables.layers);
    add_list(section, "placements", tables.placements);
    open_.pop_back();
  }

  WorldTables tables;

 private:
  void include(const fs::path& path) {
    std::error_code unknown;
    const std::vector<fs::path> files =
        fs::is_directory(path, unknown) ? files_.list(path, ".toml") : std::vector{path};
    for (const fs::path& file : files) {
      const auto is_this = [&](const std::string& other) { return real_path(utf8_path(other)) == real_path(file); };
      if (file == path && std::ranges::any_of(open_, is_this)) {
        throw Error(fmt::format("{} comes to include itself; remove one of the includes", in_quotes(utf8(file))));
      }
      if (open_.size() == kDeepestInclude) {
        throw Error(fmt::format("files are included more than {} deep; flatten them", kDeepestInclude));
      }
      if (!seen_.contains(real_path(file))) {
        read(file.lexically_normal());
      }
    }
  }

  void add_entries(const Setting& table, std::string_view noun, Setting& all) {
    for (const Setting& entry : table.items) {
      const auto [other, is_new] = known_[noun].try_emplace(entry.key, entry.where);
      if (is_new) {
        all.items.push_back(entry);
      } else if (noun == "node" || std::ranges::count(open_, other->second.file) == 0) {
        problems_.push_back({entry.where, fmt::format("there is a {} {} at {}:{} already; rename one of them", noun,
                                                      in_quotes(entry.key), other->second.file, other->second.line)});
      }
    }
  }

  static void add_list(Section& section, std::string_view key, Setting& all) {
    const Setting* list = section.find(key);
    if (list != nullptr && list->kind != Setting::Kind::list) {
      section.report(list->where,
                     fmt::format("{} must be a list; start each entry with the line [[{}]]", in_quotes(key), key));
    } else if (list != nullptr) {
      all.items.insert(all.items.end(), list->items.begin(), list->items.end());
    }
  }

  // The first of a name stands.
  void add_subgraphs(const fs::path& folder) {
    if (std::error_code unknown; fs::is_regular_file(folder, unknown)) {
      return;
    }
    for (const fs::path& file : files_.list(folder, ".toml")) {
      SubgraphFile subgraph{utf8(file.stem())};
      if (std::ranges::count(tables.subgraphs, subgraph.name, &SubgraphFile::name) > 0) {
        continue;
      }
      try {
        subgraph.read = [contents = read_versioned_toml(files_, file, kWorldFormat)] { return contents; };
      } catch (const Error& error) {
        subgraph.read = [error]() -> Setting { throw Error(error); };
      }
      tables.subgraphs.push_back(std::move(subgraph));
    }
  }

  void add_scripts(const fs::path& folder) {
    std::error_code unknown;
    for (const fs::path& file :
         fs::is_regular_file(folder, unknown) ? std::vector<fs::path>() : files_.list(folder, ".lua")) {
      if (std::ranges::count(tables.custom_types, utf8(file.stem()), &CustomType::name) == 0) {
        tables.custom_types.push_back(
            {utf8(file.stem()), [files = files_, file] { return read_script_type(files, file); }});
      }
    }
  }

  const FileView& files_;
  std::vector<Diagnostic>& problems_;
  /// The files that are being read, each included by the one before.
  std::vector<std::string> open_;
  std::set<fs::path> seen_, folders_;
  /// By noun and name: where the entry that stands is written.
  std::map<std::string_view, std::map<std::string, Location>> known_;
};

}  // namespace

WorldTables read_world_tables(const FileView& files, const fs::path& file, std::vector<Diagnostic>& problems) {
  IncludeReader reader(files, problems);
  reader.read(file);
  std::ranges::copy(plugin_types(), std::back_inserter(reader.tables.custom_types));
  return std::move(reader.tables);
}

}  // namespace croft
