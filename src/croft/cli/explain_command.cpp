#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "croft/cli/arguments.hpp"
#include "croft/cli/console.hpp"
#include "croft/core/paths.hpp"
#include "croft/core/text.hpp"
#include "croft/output/explanation_json.hpp"
#include "croft/output/json_text.hpp"
#include "croft/world/override_files.hpp"

namespace croft::cli {
namespace {

struct ExplainArguments : Arguments {
  std::string id;
  std::optional<Vec2> at, near;
  Metres radius = 5;
  bool json = false;
};

std::string listed(const std::vector<NamedValue>& values) {
  std::vector<std::string> parts;
  parts.reserve(values.size());
  for (const auto& [name, value] : values) {
    parts.push_back(fmt::format("{} = {}", name, value));
  }
  return fmt::to_string(fmt::join(parts, ", "));
}

std::string place_text(Vec3 place) { return fmt::format("{:.2f},{:.2f}", place.x, place.y); }

std::string explanation_text(const Explanation& explanation, Metres radius) {
  std::vector<std::vector<std::string>> rows{{"at", "from", "fate", ""}};
  std::map<std::string, const Verdict*> droppers;
  for (const Fate& fate : explanation.points) {
    std::vector<std::string>& row = rows.emplace_back(std::vector{place_text(fate.position), fate.path[0].node});
    if (fate.dropped_by) {
      row.insert(row.end(), {"dropped by " + fate.dropped_by->node, listed(fate.dropped_by->values)});
      droppers.emplace(fate.dropped_by->node, &*fate.dropped_by);
    } else {
      const std::size_t more = fate.instances.size() - 1;
      row.insert(row.end(), {fmt::format("{} of {}", fate.instances[0].second, fate.path.back().node),
                             id_text(fate.instances[0].first) + (more > 0 ? fmt::format(", and {} more", more) : "")});
    }
  }
  std::string text =
      rows.size() > 1 ? text_table(rows, "rlll") : fmt::format("No point is made within {} m.\n", radius);
  std::vector<std::vector<std::string>> notes;
  notes.reserve(droppers.size());
  for (const auto& [node, verdict] : droppers) {
    notes.push_back({node, fmt::format("{}:{}", verdict->where.file, verdict->where.line), listed(verdict->settings)});
  }
  for (const Verdict& source : explanation.silent_sources) {
    notes.push_back({source.node, "makes none here",
                     listed(source.settings) + (source.values.empty() ? "" : "; here " + listed(source.values))});
  }
  return notes.empty() ? text : text + "\n" + text_table(notes, "lll");
}

std::string path_text(std::uint64_t id, const Fate& fate) {
  std::vector<std::vector<std::string>> rows{{"node", "type", "then at", "with"}};
  for (const Verdict& verdict : fate.path) {
    rows.push_back({verdict.node, std::string(verdict.type),
                    fmt::format("{},{:.2f}", place_text(verdict.position), verdict.position.z),
                    listed(verdict.settings) + (verdict.values.empty() || verdict.settings.empty() ? "" : "; here ") +
                        listed(verdict.values)});
  }
  return fmt::format("Instance {}, {}\n{}", id_text(id),
                     fate.dropped_by ? "deleted" : "of " + printable(fate.instances[0].second),
                     text_table(rows, "llrl"));
}

Status explain_command(const ExplainArguments& arguments) {
  if (arguments.id.empty() == !arguments.at) {
    throw Error("give either a place, as --at=X,Y, or an instance's id");
  }
  const Document document = read_document(utf8_path(arguments.world));
  World world(document, arguments.options_for(document));
  nlohmann::ordered_json json;
  std::string text;
  if (arguments.at) {
    const Explanation explanation = explain_place(world, *arguments.at, arguments.radius);
    json = explanation_json(explanation);
    text = explanation_text(explanation, arguments.radius);
  } else {
    const Fate fate = explain_instance(world, id_argument(arguments.id), arguments.near);
    json = explanation_json(fate);
    text = path_text(id_argument(arguments.id), fate);
  }
  print(arguments.json ? json_text(json) + "\n" : text);
  return Status::done;
}

}  // namespace

void add_explain(CommandLine& line) {
  auto [command, given] =
      add_world_command(line, "explain", "Say why there is, or is not, something at a place", explain_command);
  command.text("ID", "", "An instance, to see its way through the graph", given.id);
  add_place_option(command, "--at", "The place", given.at);
  command.option("--radius", "M", "How far round it to look; 5 by default",
                 [&radius = given.radius](Text flag, Text text) { radius = number_option(flag, text, {0, 1e4}); });
  add_place_option(command, "--near", "About where the instance is, which saves searching the world", given.near);
  command.flag("--json", "Print it as JSON", given.json);
}

}  // namespace croft::cli
