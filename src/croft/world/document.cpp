#include "croft/world/document.hpp"

#include <fmt/core.h>

#include <charconv>

#include "croft/core/float_mode.hpp"
#include "croft/core/spelling.hpp"
#include "croft/world/asset_settings.hpp"
#include "croft/world/section.hpp"
#include "croft/world/toml_settings.hpp"

namespace croft {
namespace {

constexpr Param<Region> kBounds{"bounds", "", {.min = -kWorldLimit, .max = kWorldLimit, .unit = "m"}};
constexpr Param<Metres> kSpacing{"spacing", "", {.initial = 1, .min = 0.001, .max = 1e5, .unit = "m"}};
constexpr Param<Metres> kCellSize{"cell_size", "", {.initial = 256, .min = 0.01, .max = 1e7, .unit = "m"}};

std::filesystem::path world_file(const std::filesystem::path& path) {
  std::error_code unknown;
  std::filesystem::path file = std::filesystem::is_directory(path, unknown) ? path / "world.toml" : path;
  if (!std::filesystem::exists(file, unknown) && !unknown) {
    throw Error({file.string()},
                "there is no such file; name a folder that holds world.toml, or make one with `croft new`");
  }
  return file;
}

void check_format(const Setting& root) {
  const Setting* format = root.find("format");
  if (format == nullptr) {
    throw Error(root.where, fmt::format(R"("format" is missing; make the first line format = {})", kWorldFormat));
  }
  if (!format->is_number()) {
    throw Error(format->where, fmt::format(R"("format" is {}; it must be a number with no quotes: format = {})",
                                           format->written(), kWorldFormat));
  }
  if (format->number != kWorldFormat) {
    throw Error(
        format->where,
        fmt::format("format {0} is unknown: this Croft reads format {1}; write format = {1}, or use a newer Croft",
                    format->written(), kWorldFormat));
  }
}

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
  Section section(table, "[world]", {"bounds", "spacing", "cell_size", "seed"}, problems);
  WorldSettings settings{section[kBounds].value_or(Region{0, 0, 1, 1}), section[kSpacing].value_or(1),
                         section[kCellSize].value_or(256)};
  if (const Setting* seed = section.find("seed")) {
    section.attempt(seed->where, [&] { settings.seed = seed_from(*seed); });
  }
  return settings;
}

}  // namespace

Document read_document(const std::filesystem::path& path) {
  const StandardFloatMode mode;
  Document document{world_file(path)};
  const Setting root = read_toml(document.file);
  check_format(root);
  Section section(root, "", {"format", "world", "params", "assets", "nodes"}, document.problems);
  const auto table = [&](std::string_view name) {
    const Setting* found = root.find(name);
    if (found != nullptr && found->kind != Setting::Kind::map) {
      section.report(found->where, fmt::format("{} must be a table; start it with the line [{}{}]", in_quotes(name),
                                               name, name == "nodes" ? ".NAME" : ""));
    }
    return found != nullptr && found->kind == Setting::Kind::map ? *found : Setting{.where = root.where};
  };
  document.settings = read_world_settings(table("world"), document.problems);
  document.parameters = read_parameters(table("params"), document.problems);
  for (const Setting& entry : table("assets").items) {
    document.settings.assets.push_back(read_asset(entry, document.problems));
  }
  document.nodes = table("nodes");
  return document;
}

}  // namespace croft
