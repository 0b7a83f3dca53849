#include "croft/world/includes.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "croft/core/files.hpp"
#include "croft/core/spelling.hpp"
#include "croft/graph/section.hpp"
#include "croft/graph/toml_settings.hpp"

namespace croft {
namespace {

namespace fs = std::filesystem;

constexpr Param<FilePath> kIncluded{"include", ""};
constexpr std::size_t kDeepestInclude = 32;

fs::path identity_of(const fs::path& path) {
  std::error_code unknown;
  return fs::weakly_canonical(fs::absolute(path, unknown), unknown);
}

class IncludeReader {
 public:
  explicit IncludeReader(std::vector<Diagnostic>& problems) : problems_(problems) {}

  void read(const fs::path& file) {
    const Setting root = read_versioned_toml(file, kWorldFormat);
    const bool is_first = open_.empty();
    Section section(root, "", {"format", "include", "world", "params", "assets", "nodes"}, problems_);
    if (is_first) {
      tables.world = section.table("world");
    } else if (const Setting* world = section.find("world")) {
      section.report(world->where, "an included file cannot have a [world]; move that into the file that includes it");
    }
    open_.push_back(file.string());
    seen_.insert(identity_of(file));
    add_entries(section.table("params"), "parameter", tables.params);
    add_entries(section.table("assets"), "asset", tables.assets);
    add_entries(section.table("nodes"), "node", tables.nodes);
    add_subgraphs(file.parent_path() / "graphs");
    if (const Setting* list = section.find("include")) {
      for (const Setting& entry : list->kind == Setting::Kind::list ? std::span(list->items) : std::span(list, 1)) {
        section.attempt(entry.where, [&] { include(read_setting(kIncluded, entry).path); });
      }
    }
    open_.pop_back();
  }

  WorldTables tables;

 private:
  void include(const fs::path& path) {
    std::error_code unknown;
    const std::vector<fs::path> files = fs::is_directory(path, unknown) ? files_in(path, ".toml") : std::vector{path};
    for (const fs::path& file : files) {
      const auto is_this = [&](const std::string& other) { return identity_of(other) == identity_of(file); };
      if (file == path && std::ranges::any_of(open_, is_this)) {
        throw Error(fmt::format("{} comes to include itself; remove one of the includes", in_quotes(file.string())));
      }
      if (open_.size() == kDeepestInclude) {
        throw Error(fmt::format("files are included more than {} deep; flatten them", kDeepestInclude));
      }
      if (!seen_.contains(identity_of(file))) {
        read(file.lexically_normal());
      }
    }
  }

  void add_entries(const Setting& table, std::string_view noun, Setting& all) {
    std::map<std::string, Location> known;
    for (const Setting& entry : all.items) {
      known[entry.key] = entry.where;
    }
    for (const Setting& entry : table.items) {
      const auto other = known.find(entry.key);
      if (other == known.end()) {
        all.items.push_back(entry);
      } else if (noun == "node" || std::ranges::count(open_, other->second.file) == 0) {
        problems_.push_back({entry.where, fmt::format("there is a {} {} at {}:{} already; rename one of them", noun,
                                                      in_quotes(entry.key), other->second.file, other->second.line)});
      }
    }
  }

  // The first of a name stands.
  void add_subgraphs(const fs::path& folder) {
    if (std::error_code unknown; !fs::is_directory(folder, unknown)) {
      return;
    }
    for (const fs::path& file : files_in(folder, ".toml")) {
      SubgraphFile subgraph{file.stem().string()};
      if (std::ranges::count(tables.subgraphs, subgraph.name, &SubgraphFile::name) > 0) {
        continue;
      }
      try {
        subgraph.contents = read_versioned_toml(file, kWorldFormat);
      } catch (const Error& error) {
        subgraph.problem = error.diagnostics()[0];
      }
      tables.subgraphs.push_back(std::move(subgraph));
    }
  }

  std::vector<Diagnostic>& problems_;
  /// The files that are being read, each included by the one before.
  std::vector<std::string> open_;
  std::set<fs::path> seen_;
};

}  // namespace

WorldTables read_world_tables(const fs::path& file, std::vector<Diagnostic>& problems) {
  IncludeReader reader(problems);
  reader.read(file);
  return std::move(reader.tables);
}

}  // namespace croft
