#include "croft/world/document.hpp"

#include <fmt/core.h>

#include <charconv>

#include "croft/core/float_mode.hpp"
#include "croft/core/paths.hpp"
#include "croft/graph/section.hpp"
#include "croft/world/asset_settings.hpp"
#include "croft/world/bake_files.hpp"
#include "croft/world/geo_origin.hpp"
#include "croft/world/material_settings.hpp"
#include "croft/world/override_files.hpp"
#include "croft/world/presets.hpp"

namespace croft {
namespace {

constexpr Param<Region> kBounds{
    "bounds", "", {.min = -kWorldLimit, .max = kWorldLimit, .unit = "m", .otherwise = "it has no end"}};
constexpr Param<Metres> kSpacing{"spacing", "", {.initial = 1, .min = 0.001, .max = 1e5, .unit = "m"}};
constexpr Param<Metres> kCellSize{"cell_size", "", {.initial = 256, .min = 0.01, .max = 1e7, .unit = "m"}};

// Digits in quotes serve for the seeds that TOML's signed integers cannot hold.
std::uint64_t seed_from(const Setting& seed) {
  auto value = static_cast<std::uint64_t>(seed.integer);
  const char* end = seed.text.data() + seed.text.size();
  const auto read = std::from_chars(seed.text.data(), end, value);
  if (seed.kind != Setting::Kind::integer && (read.ec != std::errc() || read.ptr != end)) {
    throw Error(seed.where, fmt::format(R"("seed" is {}; it must be a whole number)", seed.written()));
  }
  return value;
}

WorldSettings read_world_settings(const Setting& table, std::vector<Diagnostic>& problems) {
  Section section(table, "[world]", {"bounds", "spacing", "cell_size", "seed", "geo_origin"}, problems);
  WorldSettings settings{
      section[kBounds].value_or(section.find("bounds") != nullptr ? Region{0, 0, 1, 1} : kEverywhere),
      section[kSpacing].value_or(1), section[kCellSize].value_or(256)};
  if (const Setting* seed = section.find("seed")) {
    section.attempt(seed->where, [&] { settings.seed = seed_from(*seed); });
  }
  if (const Setting* origin = section.find("geo_origin")) {
    settings.map = read_geo_origin(*origin, problems);
  }
  return settings;
}

}  // namespace

std::filesystem::path world_file(const std::filesystem::path& path) {
  std::error_code unknown;
  std::filesystem::path file = std::filesystem::is_directory(path, unknown) ? path / "world.toml" : path;
  if (!std::filesystem::exists(file, unknown) && !unknown) {
    throw Error({utf8(file)},
                "there is no such file; name a folder that holds world.toml, or make one with `croft new`");
  }
  return file;
}

Region region_to_build(const WorldSettings& settings, const std::optional<Region>& given) {
  if (!given && !settings.has_bounds()) {
    throw Error({settings.file, 1}, R"(the world has no "bounds"; add them under [world], or give --region=W,S,E,N)");
  }
  return given.value_or(settings.bounds);
}

Document read_document(const std::filesystem::path& path, const FileView& files) {
  const StandardFloatMode mode;
  Document document{world_file(path)};
  WorldTables tables = read_world_tables(files, document.file, document.problems);
  document.settings = read_world_settings(tables.world, document.problems);
  document.settings.file = utf8(document.file);
  document.settings.files = files;
  document.settings.overrides =
      std::make_shared<Overrides>(read_overrides(files, document.file.parent_path(), document.problems));
  document.settings.bakes = std::make_shared<Bakes>(read_bakes(files, document.file.parent_path(), document.problems));
  document.budget = read_budget(tables.budget, document.problems);
  document.navigation = read_navigation(tables.navigation, document.problems);
  document.parameters = read_parameters(tables.params, document.problems);
  for (Setting& entry : preset_assets(tables)) {
    if (tables.assets.find(entry.key) == nullptr) {
      tables.assets.items.push_back(std::move(entry));
    }
  }
  for (const Setting& entry : tables.assets.items) {
    document.settings.assets.push_back(read_asset(entry, files, document.problems, document.warnings));
  }
  for (const Setting& entry : tables.materials.items) {
    document.settings.materials.push_back(read_material(entry, files, document.problems));
  }
  document.nodes = std::move(tables.nodes);
  document.layers = read_layers(tables.layers, tables.placements, document.problems);
  document.subgraphs = std::move(tables.subgraphs);
  document.custom_types = std::move(tables.custom_types);
  std::ranges::move(standard_subgraphs(), std::back_inserter(document.subgraphs));
  return document;
}

}  // namespace croft
