#include <fmt/core.h>

#include <array>
#include <nlohmann/json.hpp>

#include "croft/core/spelling.hpp"
#include "croft/formats/json_numbers.hpp"
#include "croft/server/document/request.hpp"
#include "croft/server/tools/curves/curve_tools.hpp"
#include "croft/world/drawing/curve_kinds.hpp"
#include "croft/world/drawing/placements.hpp"

namespace croft::server {
namespace {

using namespace drawing;

constexpr std::size_t kMostDrawnPoints = 10'000;

struct CurveRequest {
  const Json& given;
  const WrittenWorld& world;

  std::string text(const char* key) const { return given.at(key).get<std::string>(); }
  DrawnCurve curve() const { return drawn_curve(world, text("curve")); }
  std::size_t index() const { return whole_from<std::size_t>(given.at("index")); }
  Vec3 at() const { return vec3_from(given.at("at")); }
  std::optional<Setting> value() const { return CommandFields(given).given(); }
  std::optional<Metres> radius() const {
    const std::optional<Metres> metres =
        given.contains("radius") ? std::optional(given["radius"].get<Metres>()) : std::nullopt;
    return !metres || (*metres >= 0.01 && *metres <= 1e6)
               ? metres
               : throw Error("a radius is from 0.01 to 1000000 m; give another");
  }
  std::string label(std::string_view verb, const char* key = "curve") const {
    return fmt::format("{} {}", verb, in_quotes(text(key)));
  }
};

Edited on_draw_curve(const CurveRequest& request) {
  NewCurve curve{.name = request.given.value("replaces", ""), .closed = request.given.value("closed", false)};
  for (const Json& at : request.given.at("through")) {
    curve.through.push_back(vec3_from(at));
  }
  if (curve.through.size() > kMostDrawnPoints) {
    throw Error(fmt::format("a drawn curve has at most {} points; draw it in parts", kMostDrawnPoints));
  }
  const Made made = draw_curve(request.world, curve, request.given.value("kind", ""));
  return {made.files, "Draw " + in_quotes(made.names[0]), made.names};
}

Edited on_set_curve(const CurveRequest& request) {
  return {set_curve_key(request.world, request.curve(), request.text("key"), request.value()), request.label("Change")};
}

Edited on_set_curve_kind(const CurveRequest& request) {
  return {set_curve_kind(request.world, request.curve(), request.text("kind")), request.label("Change the kind of")};
}

Edited on_rename_curve(const CurveRequest& request) {
  return {rename_curve(request.world, request.curve(), request.text("name")),
          request.label("Rename"),
          {request.text("name")}};
}

Edited on_delete_curve(const CurveRequest& request) {
  return {delete_curve(request.world, request.curve()), request.label("Delete")};
}

Edited on_move_curve(const CurveRequest& request) {
  const CurveMove move{vec2_from(request.given.at("by")), request.radius()};
  return {move_curve(request.world, request.curve(), move), request.label(move.radius ? "Resize" : "Move")};
}

Edited on_move_curve_point(const CurveRequest& request) {
  return {move_curve_point(request.world, request.curve(), request.index(), request.at()),
          request.label("Move a point of")};
}

Edited on_insert_curve_point(const CurveRequest& request) {
  return {insert_curve_point(request.world, request.curve(), request.index(), request.at()),
          request.label("Add a point to")};
}

Edited on_delete_curve_point(const CurveRequest& request) {
  return {delete_curve_point(request.world, request.curve(), request.index()), request.label("Delete a point of")};
}

Edited on_set_curve_point(const CurveRequest& request) {
  return {set_curve_point(request.world, request.curve(), request.index(), request.text("key"), request.value()),
          request.label("Change a point of")};
}

Edited on_place(const CurveRequest& request) {
  const Made made = place(request.world, {request.text("type"), request.at(), request.radius().value_or(Drop().radius),
                                          request.given.value("curve", "")});
  return {made.files, request.label("Place", "type"), made.names};
}

Edited on_move_placed(const CurveRequest& request) {
  return {move_placed(request.world, request.text("name"), request.at()), request.label("Move", "name")};
}

Edited on_delete_placed(const CurveRequest& request) {
  return {remove_placed(request.world, request.text("name")), request.label("Delete", "name")};
}

template <auto Apply>
Edited in_written_world(const Version& version, const Json& given) {
  const WrittenWorld world(version.file, version.files);
  return Apply({given, world});
}

constexpr auto kCurveCommands = std::to_array<ToolCommand>({
    {"delete_curve", in_written_world<on_delete_curve>},
    {"delete_curve_point", in_written_world<on_delete_curve_point>},
    {"delete_placed", in_written_world<on_delete_placed>},
    {"draw_curve", in_written_world<on_draw_curve>},
    {"drop", in_written_world<on_place>},
    {"insert_curve_point", in_written_world<on_insert_curve_point>},
    {"move_curve", in_written_world<on_move_curve>},
    {"move_curve_point", in_written_world<on_move_curve_point>},
    {"move_placed", in_written_world<on_move_placed>},
    {"rename_curve", in_written_world<on_rename_curve>},
    {"set_curve", in_written_world<on_set_curve>},
    {"set_curve_kind", in_written_world<on_set_curve_kind>},
    {"set_curve_point", in_written_world<on_set_curve_point>},
});

constexpr auto kCurveQueries = std::to_array<ToolQuery>({{"curves", curves_json}});

}  // namespace

Toolset curve_tools() { return {kCurveCommands, kCurveQueries}; }

}  // namespace croft::server
