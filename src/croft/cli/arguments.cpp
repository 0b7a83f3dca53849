#include "croft/cli/arguments.hpp"

#include <fmt/core.h>

#include <cstdlib>

#include "croft/cli/console.hpp"
#include "croft/core/desktop.hpp"
#include "croft/core/paths.hpp"
#include "croft/core/spelling.hpp"
#include "croft/core/text.hpp"

namespace croft::cli {
namespace {

std::shared_ptr<DiskCache> team_cache_of(const Arguments& arguments) {
  const std::filesystem::path folder =
      utf8_path(arguments.team_cache.empty() ? environment_variable("CROFT_TEAM_CACHE") : arguments.team_cache);
  if (folder.empty()) {
    return nullptr;
  }
  // A share that is not mounted must not be made anew on this machine's disk.
  if (std::error_code unknown; !std::filesystem::is_directory(folder, unknown)) {
    tell_warnings({{{utf8(folder)}, "there is no such folder, so the team's cache is not used; mount or create it"}});
    return nullptr;
  }
  // In a folder of its own, since it deletes what is old.
  return std::make_shared<DiskCache>(folder / "croft-cache", arguments.team_cache_size);
}

}  // namespace

WorldOptions Arguments::options_for(const Document& document) const {
  WorldOptions chosen = options;
  if (!no_cache) {
    chosen.evaluation.disk =
        std::make_shared<DiskCache>(document.file.parent_path() / ".croft/cache", cache_size, team_cache_of(*this));
  }
  return chosen;
}

Region Arguments::region_in(const WorldSettings& settings) const { return region_to_build(settings, region); }

void add_world_argument(Command& command, std::string& world) {
  command.text("WORLD", "", "A folder that holds world.toml, or that file", world).required();
}

void add_threads_option(Command& command, int& threads) {
  command.option("--threads", "N", "By default, all that are available",
                 [&](Text flag, Text text) { threads = whole_option(flag, text, {0, 256}); });
}

void add_assets_option(Command& command, std::vector<std::filesystem::path>& folders) {
  command.repeated("--assets", "FOLDER", "Another folder that may be read and written; may be repeated",
                   [&](Text /*flag*/, Text text) { folders.push_back(utf8_path(text)); });
}

void add_world_options(Command& command, Arguments& arguments) {
  EvaluationOptions& evaluation = arguments.options.evaluation;
  const auto mebibytes = [](Text flag, Text text) {
    return static_cast<std::size_t>(whole_option(flag, text, {1, 1 << 24})) << 20;
  };
  add_world_argument(command, arguments.world);
  command.option("--seed", "N", "In place of the world's seed",
                 [&](Text flag, Text text) { arguments.options.seed = seed_option(flag, text); });
  command.repeated("--set", "NAME=VALUE", "In place of a parameter's default; may be repeated",
                   [&](Text /*flag*/, Text text) { arguments.options.parameters.push_back(text); });
  command.option("--cell-size", "M", "The side of a cell, and of every tile of work",
                 [&](Text flag, Text text) { evaluation.tile = number_option(flag, text, {0.01, 1e7}); });
  add_threads_option(command, evaluation.threads);
  command.option("--memory", "MIB", "The most that one node may need at once; 1024 by default",
                 [&, mebibytes](Text flag, Text text) { evaluation.memory_budget = mebibytes(flag, text); });
  command.flag("--no-cache", "Read and write no disk cache", arguments.no_cache);
  command.option("--cache-size", "MIB", "The most that the disk cache may hold; 2048 by default",
                 [&, mebibytes](Text flag, Text text) { arguments.cache_size = mebibytes(flag, text); });
  command.text("--team-cache", "DIR", "A second cache, which colleagues share; by default, $CROFT_TEAM_CACHE",
               arguments.team_cache);
  command.option("--team-cache-size", "MIB", "The most that it may hold; 65536 by default",
                 [&, mebibytes](Text flag, Text text) { arguments.team_cache_size = mebibytes(flag, text); });
  command.flag("-q,--quiet", "Print no progress and no summary", arguments.quiet);
}

void add_region_option(Command& command, std::optional<Region>& region) {
  command.option("--region", "W,S,E,N", "The part to work on; by default, all",
                 [&](Text flag, Text text) { region = region_option(flag, text); });
}

void add_format_option(Command& command, Text summary, std::vector<std::string>& formats) {
  command.repeated("--format", "LIST", summary, [&](Text /*flag*/, Text text) {
    for (const std::string& part : parts_between_commas(text)) {
      if (!part.empty() || text.empty()) {
        formats.push_back(part);
      }
    }
  });
}

ExportSettings telling_of_deletions(ExportSettings settings, std::string& summary) {
  settings.note_deleted = [&summary, all = std::size_t{0}](std::size_t count) mutable {
    all += count;
    summary = all > 0 ? fmt::format("Deleted {} that only the earlier export had.\n", counted(all, "file")) : "";
  };
  return settings;
}

void add_export_options(Command& command, ExportSettings& settings) {
  command.option("--origin", "X,Y[,Z]", "The place in the world that becomes the export's (0, 0, 0)",
                 [&](Text flag, Text text) {
                   const std::vector<double> numbers =
                       numbers_option(flag, text, std::ranges::count(text, ',') > 1 ? "X,Y,Z" : "X,Y");
                   settings.origin = {numbers[0], numbers[1], numbers.size() > 2 ? numbers[2] : 0};
                 });
  command.flag("--plain-nodes", "In glTF, give each instance a node, for readers without instancing",
               settings.plain_nodes);
  command.flag("--force", "In an engine's folder, replace even files that were edited by hand", settings.force);
}

void add_place_option(Command& command, Text name, Text summary, std::optional<Vec2>& place) {
  command.option(name, "X,Y", summary, [&](Text flag, Text text) {
    const std::vector<double> numbers = numbers_option(flag, text, "X,Y");
    place = {numbers[0], numbers[1]};
  });
}

FolderLock lock_for_editing(const std::string& world) {
  return FolderLock(world_file(utf8_path(world)).parent_path() / ".");
}

std::uint64_t id_argument(Text text) {
  const std::optional<std::uint64_t> id = id_from(text);
  if (!id) {
    throw Error(fmt::format("{} is no id; give the 16 hexadecimal digits from instances.csv or `croft explain`",
                            in_quotes(text)));
  }
  return *id;
}

void check_is_meant_as_folder(const std::filesystem::path& folder) {
  const std::filesystem::path ending = folder.extension();
  if (std::error_code unknown;
      (ending == ".glb" || ending == ".gltf" || ending == ".csv" || ending == ".obj" || ending == ".fbx") &&
      !std::filesystem::is_directory(folder, unknown)) {
    throw Error({utf8(folder)},
                "--output takes the folder to write world.glb, instances.csv or meshes.obj in; name a folder");
  }
}

}  // namespace croft::cli
