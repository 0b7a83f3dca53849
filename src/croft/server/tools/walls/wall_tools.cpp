#include "croft/server/tools/walls/wall_tools.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "croft/core/spelling.hpp"
#include "croft/formats/json_numbers.hpp"
#include "croft/server/tools/walls/collision.hpp"
#include "croft/server/tools/walls/plan_json.hpp"
#include "croft/world/plans/opening_edits.hpp"
#include "croft/world/plans/reference_image.hpp"
#include "croft/world/plans/wall_edits.hpp"

namespace croft::server {
namespace {

using namespace plans;

constexpr Range kThicknesses{0.01, 100}, kSizes{0.01, 1000}, kSills{0, 1000}, kStoreys{0, 199};
constexpr std::size_t kMostCorners = 2000;

template <class T>
std::optional<T> if_given(const Json& given, const char* key) {
  return given.contains(key) ? std::optional(given[key].get<T>()) : std::nullopt;
}

template <class T>
std::optional<T> number_within(const Json& given, const char* key, Range range) {
  const std::optional<double> number = if_given<double>(given, key);
  if (number && (*number < range.low || *number > range.high)) {
    throw Error(fmt::format("{} is {}; give one from {} to {}", in_quotes(key), *number, range.low, range.high));
  }
  return number ? std::optional(static_cast<T>(*number)) : std::nullopt;
}

const Json::array_t& corner_list(const Json& given, const char* key) {
  const auto& list = given.at(key).get_ref<const Json::array_t&>();
  if (list.size() > kMostCorners) {
    throw Error(fmt::format("there are {} corners; give at most {} at once", list.size(), kMostCorners));
  }
  return list;
}

// The building that a command names.
struct NamedBuilding {
  NamedBuilding(const Version& version, const Json& given)
      : world(version.file, version.files), building(building_named(world, given.at("building").get<std::string>())) {}

  WrittenWorld world;
  WrittenBuilding building;
};

Edited run_draw_walls(const Version& version, const Json& given) {
  NewWalls walls{.closed = given.value("closed", false)};
  std::ranges::transform(corner_list(given, "through"), std::back_inserter(walls.corners), vec3_from);
  walls.style = {number_within<Metres>(given, "thickness", kThicknesses).value_or(walls.style.thickness),
                 number_within<Metres>(given, "height", kSizes).value_or(walls.style.height),
                 given.value("roof", walls.style.has_roof)};
  const Made made = draw_walls({version.file, version.files}, walls);
  return {made.files, walls.closed ? "Draw a room" : "Draw walls", made.names};
}

Edited run_move_corners(const Version& version, const Json& given) {
  const NamedBuilding named(version, given);
  std::vector<CornerMove> moves;
  for (const Json& move : corner_list(given, "moves")) {
    moves.push_back({vec2_from(move.at("from")), vec2_from(move.at("to"))});
  }
  return {move_corners(named.world, named.building, moves), moves.size() == 1 ? "Move a corner" : "Move a wall"};
}

Edited run_delete_wall(const Version& version, const Json& given) {
  const NamedBuilding named(version, given);
  return {delete_wall(named.world, named.building, vec2_from(given.at("from")), vec2_from(given.at("to"))),
          "Delete a wall"};
}

Edited run_delete_building(const Version& version, const Json& given) {
  const NamedBuilding named(version, given);
  return {delete_building(named.world, named.building), "Delete " + in_quotes(named.building.node->id)};
}

Edited run_set_roof(const Version& version, const Json& given) {
  const NamedBuilding named(version, given);
  const bool on = given.at("on").get<bool>();
  return {set_roof(named.world, named.building, on), on ? "Add a roof" : "Remove a roof"};
}

Edited run_set_level(const Version& version, const Json& given) {
  const NamedBuilding named(version, given);
  const Metres level = number_within<Metres>(given, "level", {-1e5, 1e5}).value_or(named.building.level());
  return {set_building_level(named.world, named.building, level), "Set the floor level"};
}

Edited run_set_opening(const Version& version, const Json& given) {
  const NamedBuilding named(version, given);
  const OpeningSettings settings{.kind = if_given<std::string>(given, "kind"),
                                 .at = given.contains("at") ? std::optional(vec2_from(given["at"])) : std::nullopt,
                                 .width = number_within<Metres>(given, "width", kSizes),
                                 .height = number_within<Metres>(given, "height", kSizes),
                                 .sill = number_within<Metres>(given, "sill", kSills),
                                 .arch = if_given<bool>(given, "arch"),
                                 .storey = number_within<int>(given, "storey", kStoreys)};
  if (given.contains("index")) {
    const auto index = whole_from<std::size_t>(given["index"]);
    return {change_opening(named.world, named.building, index, settings), "Change an opening"};
  }
  const Made made = add_opening(named.world, named.building, settings);
  return {made.files, settings.kind == "window" ? "Cut a window" : "Cut a door", made.names};
}

Edited run_delete_opening(const Version& version, const Json& given) {
  const NamedBuilding named(version, given);
  return {delete_opening(named.world, named.building, whole_from<std::size_t>(given.at("index"))), "Delete an opening"};
}

std::string bytes_from_base64(std::string_view text) {
  constexpr std::string_view kDigits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string bytes;
  std::size_t held = 0, bits = 0;
  for (const char letter : text.substr(0, text.find('='))) {
    const std::size_t digit = kDigits.find(letter);
    if (digit == std::string_view::npos) {
      throw Error(R"("bytes" is not in base64; encode it so, on one line)");
    }
    held = (held << 6U) | digit;
    bits += 6;
    if (bits >= 8) {
      bits -= 8;
      bytes.push_back(static_cast<char>((held >> bits) & 0xFFU));
    }
  }
  return bytes;
}

Edited run_set_reference(const Version& version, const Json& given) {
  const std::filesystem::path folder = version.file.parent_path();
  if (!given.contains("image")) {
    return {set_reference_image(version.files, folder, std::nullopt), "Remove the reference image"};
  }
  const Json& placing = given["image"];
  const ReferenceImage image{placing.at("file").get<std::string>(), vec2_from(placing.at("center")),
                             placing.at("width").get<Metres>(), placing.value("yaw", 0.0),
                             placing.at("opacity").get<double>()};
  if (const auto text = if_given<std::string>(given, "bytes")) {
    return {add_reference_image(version.files, folder, image, bytes_from_base64(*text)), "Add a reference image"};
  }
  return {set_reference_image(version.files, folder, image), "Place the reference image"};
}

Json answer_reference_image(const Version& version, const Json& given, Arrays& arrays) {
  const std::string bytes =
      reference_image_bytes(version.files, version.file.parent_path(), given.at("file").get<std::string>());
  return {{"bytes", arrays.add(std::vector<std::uint8_t>(bytes.begin(), bytes.end()))}};
}

constexpr auto kWallCommands = std::to_array<ToolCommand>({{"draw_walls", run_draw_walls},
                                                           {"move_corners", run_move_corners},
                                                           {"delete_wall", run_delete_wall},
                                                           {"delete_building", run_delete_building},
                                                           {"set_roof", run_set_roof},
                                                           {"set_floor_level", run_set_level},
                                                           {"set_opening", run_set_opening},
                                                           {"delete_opening", run_delete_opening},
                                                           {"set_reference", run_set_reference}});
constexpr auto kWallQueries = std::to_array<ToolQuery>({{"plan", plan_json},
                                                        {"reference_image", answer_reference_image},
                                                        {"collision", collision_near},
                                                        {"navigation", navigation_near}});

}  // namespace

Toolset wall_tools() { return {kWallCommands, kWallQueries}; }

}  // namespace croft::server
