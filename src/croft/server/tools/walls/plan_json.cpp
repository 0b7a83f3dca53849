#include "croft/server/tools/walls/plan_json.hpp"

#include <nlohmann/json.hpp>

#include "croft/core/paths.hpp"
#include "croft/core/text.hpp"
#include "croft/world/plans/building_nodes.hpp"
#include "croft/world/plans/reference_image.hpp"

namespace croft::server {
namespace {

using namespace plans;

// A parameter counts as its default.
double plan_number(const WrittenWorld& world, const Setting* table, std::string_view key, double otherwise) {
  const Setting* written = table != nullptr ? table->find(key) : nullptr;
  const WrittenNode* parameter = written != nullptr && written->text.starts_with('$')
                                     ? world.main().find_parameter(written->text.substr(1))
                                     : nullptr;
  return parameter != nullptr ? number_in(&parameter->body, "default", otherwise) : number_in(table, key, otherwise);
}

Json opening_json(const WrittenWorld& world, const WrittenOpening& opening) {
  const Setting* kind = opening.entry->find("kind");
  const bool is_window = kind != nullptr && kind->text == "window";
  const auto number = [&](std::string_view key, double otherwise) {
    return plan_number(world, opening.entry, key, otherwise);
  };
  return {{"kind", kind != nullptr ? kind->text : "door"},
          {"at", {opening.at.x, opening.at.y}},
          {"width", number("width", is_window ? 1.2 : 1)},
          {"height", number("height", is_window ? 1.2 : 2.1)},
          {"sill", number("sill", is_window ? 0.9 : 0)},
          {"arch", number("arch", 0) != 0},
          {"storey", number("storey", 0)}};
}

Json building_json(const WrittenWorld& world, const WrittenBuilding& building) {
  const Setting* body = &building.node->body;
  const Metres thickness = plan_number(world, body, "thickness", 0.2);
  const double storeys = plan_number(world, body, "storeys", 1);
  Json json{{"name", building.node->id}, {"thickness", thickness},
            {"storeys", storeys},        {"height", plan_number(world, body, "height", 3)},
            {"level", building.level()}, {"roof", has_roof(world, building)},
            {"walls", Json::array()},    {"openings", Json::array()}};
  for (const WrittenChain& chain : building.chains) {
    const Setting* own = chain.curve.find("attributes");
    const double first = plan_number(world, own, "first_storey", 0);
    const double count = plan_number(world, own, "storeys",
                                     plan_number(world, own, "height", 0) > 0 ? 1 : std::max(1.0, storeys - first));
    for (std::size_t wall = 0; wall < chain.wall_count(); ++wall) {
      const Vec3 from = chain.corners[wall];
      const Vec3 to = chain.end_of(wall);
      if (length((to - from).plan()) >= kSameCorner) {
        json["walls"].push_back({{"from", {from.x, from.y}},
                                 {"to", {to.x, to.y}},
                                 {"thickness", plan_number(world, own, "thickness", thickness)},
                                 {"storeys", {first, first + count - 1}}});
      }
    }
  }
  for (const WrittenOpening& opening : building.openings) {
    json["openings"].push_back(opening_json(world, opening));
  }
  return json;
}

}  // namespace

Json plan_json(const Version& version, const Json& /*given*/, Arrays& /*arrays*/) {
  const WrittenWorld world(version.file, version.files);
  Json json{{"buildings", Json::array()}};
  for (const WrittenBuilding& building : buildings_in(world)) {
    json["buildings"].push_back(building_json(world, building));
  }
  const std::vector<Diagnostic> problems = problems_in([&] {
    if (const std::optional<ReferenceImage> image = read_reference_image(version.files, world.folder())) {
      const std::uint64_t hash =
          version.files.version((world.folder() / utf8_path(image->file)).lexically_normal()).value_or(0);
      json["reference"] = {{"file", image->file},       {"center", {image->center.x, image->center.y}},
                           {"width", image->width},     {"yaw", image->yaw},
                           {"opacity", image->opacity}, {"hash", id_text(hash)}};
    }
  });
  json["problems"] = problems_json(problems, world.folder());
  return json;
}

}  // namespace croft::server
