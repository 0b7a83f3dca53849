#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>

#include "croft/core/paths.hpp"
#include "croft/core/text.hpp"
#include "croft/graph/parts/part_file.hpp"
#include "croft/server/tools/instances/instance_tools.hpp"
#include "croft/world/instances/assembly_copies.hpp"

namespace croft::server {
namespace {

Json selected_json(const World& world, const FoundInstance& found) {
  const Override* edit = override_of(world, found.point.ids[0]);
  Json json{{"id", id_text(found.point.ids[0])},
            {"at", vector_json(found.point.position(0))},
            {"edits", edit != nullptr ? edits_in(*edit) : Texts()}};
  if (const std::string assembly = text_attribute(found, kAssemblyAttribute); !assembly.empty()) {
    json["part"] = {{"assembly", assembly},
                    {"name", text_attribute(found, kPartAttribute)},
                    {"copy", text_attribute(found, kCopyAttribute)}};
  }
  return json;
}

Json answer_instances(const Version& version, const Json& given, Arrays& /*arrays*/) {
  const OpenVersion opened = open_version(version);
  Json all = Json::array();
  for (const FoundInstance& found : instances_near(opened.world(), instance_names_in(given), 1)) {
    all.push_back(selected_json(opened.world(), found));
  }
  return {{"instances", std::move(all)}};
}

Json answer_hand_edits(const Version& version, const Json& /*given*/, Arrays& /*arrays*/) {
  const OpenVersion opened = open_version(version);
  Json all = Json::array();
  for (const auto& [edit, state, now_at] : report_overrides(opened.world(), kEverywhere)) {
    const bool is_unknown = opened.left_out.contains(outermost_node(edit->spawn));
    const Vec2 at = edit->to.value_or(edit->pin ? edit->pin->pose.position.plan() : now_at);
    all.push_back({{"id", id_text(edit->id)},
                   {"spawn", edit->spawn},
                   {"asset", edit->asset.empty() && edit->pin ? edit->pin->asset : edit->asset},
                   {"at", {at.x, at.y}},
                   {"edits", edits_in(*edit)},
                   {"state", is_unknown ? "unknown" : name_of(state)}});
  }
  return {{"edits", std::move(all)}};
}

Json answer_assemblies(const Version& version, const Json& /*given*/, Arrays& /*arrays*/) {
  const WrittenWorld world(version.file, version.files);
  Json all = Json::array();
  for (const std::filesystem::path& path : version.files.list(world.folder() / kAssemblyFolder, ".toml")) {
    PartFile file;
    const std::vector<Diagnostic> problems = problems_in([&] { file = read_part_file(version.files, path); });
    Json parts = Json::array();
    for (const WrittenPart& part : file.parts) {
      parts.push_back({{"name", part.name}, {"asset", part.asset}, {"tags", part.tags}});
    }
    all.push_back({{"name", utf8(path.stem())},
                   {"followsGround", file.follows_ground},
                   {"copies", copies_of(world, utf8(path.stem()))},
                   {"parts", std::move(parts)},
                   {"problems", problems_json(problems, world.folder())}});
  }
  return {{"assemblies", std::move(all)}};
}

constexpr auto kInstanceQueries = std::to_array<ToolQuery>({
    {"assemblies", answer_assemblies},
    {"hand_edits", answer_hand_edits},
    {"instances", answer_instances},
});

}  // namespace

std::span<const ToolQuery> instance_queries() { return kInstanceQueries; }

}  // namespace croft::server
