#include "croft/world/engine_settings.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "croft/core/spelling.hpp"
#include "croft/graph/section.hpp"

namespace croft {
namespace {

constexpr Param<std::string> kEnginePath{"path", "", {.otherwise = "the asset's own model"}};
constexpr Param<bool> kBatched{"batched", "", {.otherwise = "by the path"}};
constexpr Param<Texts> kInstanceData{"instance_data", "", {.otherwise = "none"}};

void check_engine_path(Engine engine, const std::string& path) {
  constexpr std::array<std::string_view, 3> kExamples{"res://props/door.tscn", "Assets/Props/Door.prefab",
                                                      "/Game/Props/BP_Door"};
  const bool fits = engine == Engine::godot   ? path.starts_with("res://")
                    : engine == Engine::unity ? path.starts_with("Assets/") || path.starts_with("Packages/")
                                              : path.starts_with('/');
  if (!fits) {
    throw Error(fmt::format("{} is not a path in that engine's project; write one like {}", in_quotes(path),
                            in_quotes(kExamples.at(static_cast<std::size_t>(engine)))));
  }
}

// Unreal's Copy Reference gives /Script/Engine.Blueprint'/Game/Door.Door'.
std::string without_unreal_type(const std::string& reference) {
  const std::size_t quote = reference.find('\'');
  if (quote + 1 >= reference.size() || !reference.ends_with('\'')) {
    return reference;
  }
  return reference.substr(quote + 1, reference.size() - quote - 2) +
         (reference.substr(0, quote).ends_with("Blueprint") ? "_C" : "");
}

std::map<std::string, std::string> property_sources(const Setting& table) {
  constexpr std::string_view kAllowed = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_/.";
  std::map<std::string, std::string> sources;
  for (const Setting& item : table.items) {
    if (!item.is_text() || item.key.empty() || item.key.find_first_not_of(kAllowed) != std::string::npos) {
      throw Error(item.where,
                  R"("properties" must give each the name of an attribute, as in { is_locked = "locked" })");
    }
    sources[item.key] = item.text;
  }
  return sources;
}

EngineUse engine_use(const Setting& written, Engine engine, const Setting& entry, std::vector<Diagnostic>& problems) {
  const bool is_marker = entry.find("marker") != nullptr;
  Setting table = written;
  if (written.is_text()) {
    table = {.where = written.where, .items = {written}};
    table.items[0].key = kEnginePath.name;
  }
  Section section(table, fmt::format("asset {}, for {}", in_quotes(entry.key), written.key),
                  {"path", "batched", "properties", "instance_data"}, problems);
  EngineUse use{.path = portable_path(section[kEnginePath].value_or("")),
                .instance_data = section[kInstanceData].value_or(Texts()),
                .where = written.where};
  use.path = engine == Engine::unreal ? without_unreal_type(use.path) : use.path;
  section.attempt(written.where, [&] {
    use.properties = property_sources(section.table("properties"));
    if (!use.path.empty()) {
      check_engine_path(engine, use.path);
    }
    const bool is_object = names_engine_object(engine, use.path);
    use.batched = section[kBatched].value_or(!is_object && use.properties.empty() && !is_marker);
    if (use.batched && ((is_object && engine != Engine::unity) || (use.path.empty() && is_marker))) {
      throw Error(R"(only a mesh can be "batched"; name one, or leave that out)");
    }
    if (use.batched ? !use.properties.empty() : !use.instance_data.empty()) {
      throw Error(R"(a batch takes "instance_data", and single objects take "properties"; change that, or "batched")");
    }
  });
  return use;
}

}  // namespace

void take_engine_uses(Setting& entry, Asset& asset, std::vector<Diagnostic>& problems) {
  for (std::size_t engine = 0; engine < kEngineNames.size(); ++engine) {
    asset.engines.at(engine).batched = entry.find("marker") == nullptr;
    if (const Setting* written = entry.find(kEngineNames.at(engine))) {
      asset.engines.at(engine) = engine_use(*written, static_cast<Engine>(engine), entry, problems);
    }
  }
  std::erase_if(entry.items, [](const Setting& item) { return std::ranges::count(kEngineNames, item.key) > 0; });
}

}  // namespace croft
