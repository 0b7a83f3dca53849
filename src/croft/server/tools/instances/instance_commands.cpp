#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <nlohmann/json.hpp>

#include "croft/core/maths.hpp"
#include "croft/core/paths.hpp"
#include "croft/core/spelling.hpp"
#include "croft/core/text.hpp"
#include "croft/output/unsaved_bakes.hpp"
#include "croft/server/tools/instances/instance_tools.hpp"
#include "croft/world/instances/assembly_copies.hpp"
#include "croft/world/instances/assembly_edits.hpp"
#include "croft/world/instances/instance_edits.hpp"

namespace croft::server {
namespace {

OpenVersion open_with_asset(Version version, const std::string& asset) {
  version.files = with_asset_declared(version.file, version.files, asset);
  return open_version(version);
}

SharedChange shared_change_from(const Json& given) {
  SharedChange change{
      {.remove = given.value("delete", false), .pin = given.value("pin", false), .asset = given.value("asset", "")}};
  const auto vector = [&](const char* key) {
    return given.contains(key) ? std::optional(vec3_from(given.at(key))) : std::nullopt;
  };
  change.each.move = vector("move");
  change.each.scale = vector("scale");
  if (const std::optional<Vec3> degrees = vector("turn")) {
    change.each.turn = from_angles(*degrees);
  }
  if (given.contains("about")) {
    change.about = vec2_from(given.at("about"));
  }
  if (const Vec3 scale = change.each.scale.value_or(Vec3{1, 1, 1}); std::min({scale.x, scale.y, scale.z}) <= 0) {
    throw Error("a scale is a factor above 0; give another");
  }
  return change;
}

const char* verb_for(const InstanceChange& change) {
  return change.remove           ? "Delete"
         : change.pin            ? "Pin"
         : !change.asset.empty() ? "Swap"
         : change.turn           ? "Turn"
         : change.scale          ? "Scale"
                                 : "Move";
}

std::string instances_counted(std::size_t count) { return fmt::format("{} instance{}", count, count == 1 ? "" : "s"); }

Edited on_edit_instances(const Version& version, const Json& given) {
  const SharedChange change = shared_change_from(given);
  const std::string scope = given.value("scope", "instance");
  if (scope != "instance" && (change.each.pin || (scope != "copy" && scope != "assembly"))) {
    throw Error(R"("scope" is "instance", or for all but a pin "copy" or "assembly"; give one of those)");
  }
  const OpenVersion opened = open_with_asset(version, change.each.asset);
  World& world = opened.world();
  const std::vector<FoundInstance> found = find_instances(world, instance_names_in(given));
  const char* verb = verb_for(change.each);
  if (scope == "copy") {
    return {change_copies(WrittenWorld(version.file, version.files), found, change), fmt::format("{} a copy", verb)};
  }
  if (scope == "assembly") {
    return {change_parts(world, found, change), fmt::format("{} in the assembly", verb)};
  }
  return {change_instances(world, found, change), fmt::format("{} {}", verb, instances_counted(found.size()))};
}

Edited on_revert_instances(const Version& version, const Json& given) {
  std::vector<std::uint64_t> ids;
  for (const Json& id : given.at("ids")) {
    ids.push_back(instance_id_from(id));
  }
  return {revert_instances(open_version(version).world(), ids), "Revert " + instances_counted(ids.size())};
}

Edited on_revert_orphans(const Version& version, const Json& /*given*/) {
  const OpenVersion opened = open_version(version);
  if (!opened.problems.empty()) {
    throw Error("while the world has problems, sound edits may look like orphans; mend those first");
  }
  return {revert_instances(opened.world(), orphan_ids(opened.world())), "Revert the orphans"};
}

Edited on_bake_instances(const Version& version, const Json& given) {
  const OpenVersion opened = open_version(version);
  World& world = opened.world();
  const UnsavedBakes bakes =
      bake_spawns(world, regions_to_bake(world, find_instances(world, instance_names_in(given))));
  Edited edited{bakes.files};
  std::size_t count = 0;
  for (const Baked& baked : bakes.done) {
    count += baked.count;
    edited.made.push_back(utf8(baked.file.lexically_relative(version.file.parent_path())));
  }
  edited.label = "Bake " + instances_counted(count);
  return edited;
}

Edited on_place_instance(const Version& version, const Json& given) {
  const auto asset = given.at("asset").get<std::string>();
  const Pose pose{vec3_from(given.at("at")), turn_about({0, 0, 1}, given.value("yaw", 0.0))};
  const Placed placed = place_instance(open_with_asset(version, asset).world(), {asset, pose});
  return {placed.files, "Place " + in_quotes(asset), {id_text(placed.id)}};
}

AssemblyContents assembly_contents_from(World& world, const Version& version, const Json& given) {
  AssemblyContents contents{.block_tags = given.value("blockTags", Texts())};
  if (const std::vector<InstanceName> names = instance_names_in(given); !names.empty()) {
    contents.instances = find_instances(world, names);
  }
  for (const Json& instance : given.at("instances")) {
    if (instance.contains("tags")) {
      contents.tags[instance_id_from(instance.at("id"))] = instance.at("tags").get<Texts>();
    }
  }
  for (const Json& block : given.value("blocks", Json::array())) {
    const std::filesystem::path file = version.file.parent_path() / utf8_path(block.at("file").get<std::string>());
    contents.blocks[file.lexically_normal()].insert(block.at("name").get<std::string>());
  }
  if (contents.instances.empty() && contents.blocks.empty()) {
    throw Error("an assembly needs at least one part; select some instances or blocks");
  }
  if (given.contains("pivot")) {
    contents.pivot = vec3_from(given.at("pivot"));
  }
  return contents;
}

Edited on_save_assembly(const Version& version, const Json& given) {
  const auto name = given.at("name").get<std::string>();
  const OpenVersion opened = open_version(version);
  const AssemblyContents contents = assembly_contents_from(opened.world(), version, given);
  return {save_assembly(opened.world(), name, contents, given.value("followsGround", false)),
          "Save the assembly " + in_quotes(name),
          {name}};
}

Edited on_replace_assembly(const Version& version, const Json& given) {
  const auto name = given.at("name").get<std::string>();
  const OpenVersion opened = open_version(version);
  return {replace_assembly(opened.world(), name, assembly_contents_from(opened.world(), version, given)),
          "Replace the parts of " + in_quotes(name)};
}

Edited on_place_assembly(const Version& version, const Json& given) {
  const auto name = given.at("name").get<std::string>();
  const Made made =
      place_copy(WrittenWorld(version.file, version.files), name, vec3_from(given.at("at")), given.value("yaw", 0.0));
  return {made.files, "Place " + in_quotes(name), made.names};
}

Edited on_tag_part(const Version& version, const Json& given) {
  const auto part = given.at("part").get<std::string>();
  return {tag_part(version.file, version.files, given.at("assembly").get<std::string>(), part,
                   given.at("tags").get<Texts>()),
          "Tag " + in_quotes(part)};
}

constexpr auto kInstanceCommands = std::to_array<ToolCommand>({
    {"bake_instances", on_bake_instances},
    {"edit_instances", on_edit_instances},
    {"place_assembly", on_place_assembly},
    {"place_instance", on_place_instance},
    {"replace_assembly", on_replace_assembly},
    {"revert_instances", on_revert_instances},
    {"revert_orphans", on_revert_orphans},
    {"save_assembly", on_save_assembly},
    {"tag_part", on_tag_part},
});

}  // namespace

std::span<const ToolCommand> instance_commands() { return kInstanceCommands; }

std::uint64_t instance_id_from(const Json& json) {
  const auto text = json.get<std::string>();
  const std::optional<std::uint64_t> id = id_from(text);
  return id ? *id : throw Error(fmt::format("{} is no id; give its 16 hexadecimal digits", in_quotes(text)));
}

std::vector<InstanceName> instance_names_in(const Json& given) {
  std::vector<InstanceName> names;
  for (const Json& instance : given.at("instances")) {
    names.push_back({instance_id_from(instance.at("id")), vec2_from(instance.at("near"))});
  }
  return names;
}

}  // namespace croft::server
