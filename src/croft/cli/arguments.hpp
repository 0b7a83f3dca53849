#pragma once

#include <optional>
#include <string>
#include <vector>

#include "croft/cli/commands.hpp"
#include "croft/cli/option_values.hpp"
#include "croft/core/file_lock.hpp"
#include "croft/engine/disk_cache.hpp"
#include "croft/output/export_settings.hpp"
#include "croft/world/world.hpp"

namespace croft::cli {

/// What the commands that open a world have in common.
struct Arguments {
  std::string world;
  WorldOptions options;
  std::optional<Region> region;
  bool no_cache = false;
  std::uint64_t cache_size = kUsualDiskCacheBytes;
  std::string team_cache;
  std::uint64_t team_cache_size = kUsualTeamCacheBytes;
  bool quiet = false;

  /// With the disk cache in the world's folder, unless it is not wanted.
  WorldOptions options_for(const Document& document) const;
  /// Throws an Error if none is given and the world has no bounds.
  Region region_in(const WorldSettings& settings) const;
  Region region_in(const World& opened) const { return region_in(opened.settings()); }
};

void add_world_argument(Command& command, std::string& world);
void add_threads_option(Command& command, int& threads);
void add_assets_option(Command& command, std::vector<std::filesystem::path>& folders);
/// The world, and all the options above but for the region.
void add_world_options(Command& command, Arguments& arguments);
void add_region_option(Command& command, std::optional<Region>& region);
/// `formats` is empty if it is not given.
void add_format_option(Command& command, Text summary, std::vector<std::string>& formats);
/// The same settings, by which a line about deleted files is added to `summary`.
ExportSettings telling_of_deletions(ExportSettings settings, std::string& summary);
void add_export_options(Command& command, ExportSettings& settings);
void add_place_option(Command& command, Text name, Text summary, std::optional<Vec2>& place);

/// Commands that change a world's files hold this from reading to saving, and so take turns.
FolderLock lock_for_editing(const std::string& world);

/// Throws an Error that says what an id looks like.
std::uint64_t id_argument(Text text);
/// `-o forest.glb` would make a folder of that name, which no engine could open. Throws an Error for such.
void check_is_meant_as_folder(const std::filesystem::path& folder);

/// Adds a command that works on a region of a world.
template <class Given>
std::pair<Command, Given&> add_world_command(CommandLine& line, Text name, Text summary, Status (*run)(const Given&)) {
  auto added = add_command(line, name, summary, run);
  add_world_options(added.first, added.second);
  add_region_option(added.first, added.second.region);
  return added;
}

}  // namespace croft::cli
