#include "croft/server/tools/brushes/brush_tools.hpp"

#include <fmt/core.h>

#include <array>
#include <nlohmann/json.hpp>

#include "croft/core/spelling.hpp"
#include "croft/nodes/brushed_raster.hpp"
#include "croft/server/json.hpp"
#include "croft/world/brushes/ground.hpp"
#include "croft/world/brushes/layer_edits.hpp"
#include "croft/world/brushes/layer_order.hpp"
#include "croft/world/brushes/new_layer.hpp"
#include "croft/world/brushes/targets.hpp"

namespace croft::server {
namespace {

constexpr std::size_t kMostStrokePlaces = 64;

Edited on_prepare_sculpt(const Version& version, const Json& given) {
  const Made made = sculpt_terrain(WrittenWorld(version.file, version.files), given.value("terrain", ""));
  return {made.files, "Add " + in_quotes(made.names[0]), made.names};
}

Edited on_add_layer(const Version& version, const Json& given) {
  const Made made = add_painted_layer(WrittenWorld(version.file, version.files),
                                      {.kind = given.at("kind").get<std::string>(),
                                       .name = given.value("name", ""),
                                       .assets = given.value("assets", std::vector<std::string>()),
                                       .color = given.value("color", "")});
  return {made.files, "Add " + in_quotes(made.names[0]), made.names};
}

Edited on_rename_layer(const Version& version, const Json& given) {
  const auto layer = given.at("layer").get<std::string>();
  const auto name = given.at("name").get<std::string>();
  return {rename_layer(WrittenWorld(version.file, version.files), layer, name), "Rename " + in_quotes(layer), {name}};
}

Edited on_delete_layer(const Version& version, const Json& given) {
  const auto layer = given.at("layer").get<std::string>();
  return {delete_layer(WrittenWorld(version.file, version.files), layer), "Delete " + in_quotes(layer)};
}

Edited on_move_layer(const Version& version, const Json& given) {
  const auto layer = given.at("layer").get<std::string>();
  const LayerPlace place{given.at("beside").get<std::string>(), given.at("above").get<bool>()};
  return {move_layer(WrittenWorld(version.file, version.files), layer, place), "Move " + in_quotes(layer)};
}

Json on_brush_targets(const Version& version, const Json& /*given*/, Arrays& /*arrays*/) {
  Json targets = Json::array();
  for (const BrushTarget& target : brush_targets(WrittenWorld(version.file, version.files))) {
    const char* holds = target.is_sculpted ? "offsets" : "nothing";
    // A folder that cannot be read is among the world's problems already.
    problems_in([&] {
      if (const auto format = TileFolder(version.files, target.folder, target.is_sculpted).format();
          format && !target.is_sculpted) {
        holds = format->holds == Holds::ids ? "ids" : "mask";
      }
    });
    targets.push_back(Json{{"path", target.path}, {"holds", holds}});
  }
  return {{"targets", targets}};
}

Json on_overruling(const Version& version, const Json& given, Arrays& /*arrays*/) {
  if (given.at("places").size() > kMostStrokePlaces) {
    throw Error(fmt::format("there are too many places; give at most {}", kMostStrokePlaces));
  }
  std::vector<Vec2> places;
  for (const Json& place : given.at("places")) {
    places.push_back(vec2_from(place));
  }
  const OpenVersion opened = open_version(version);
  const Overruling found = overruling_of(WrittenWorld(version.file, version.files), opened.world(),
                                         given.at("layer").get<std::string>(), places);
  return {{"takenBy", found.taken_by}, {"outside", found.outside}};
}

constexpr auto kBrushCommands = std::to_array<ToolCommand>({
    {"add_layer", on_add_layer},
    {"delete_layer", on_delete_layer},
    {"move_layer", on_move_layer},
    {"prepare_sculpt", on_prepare_sculpt},
    {"rename_layer", on_rename_layer},
});

constexpr auto kBrushQueries = std::to_array<ToolQuery>({
    {"brush_targets", on_brush_targets},
    {"overruling", on_overruling},
});

}  // namespace

Toolset brush_tools() { return {kBrushCommands, kBrushQueries}; }

}  // namespace croft::server
