#include "croft/server/document/commands.hpp"

#include <fmt/core.h>

#include "croft/core/spelling.hpp"
#include "croft/server/document/request.hpp"
#include "croft/world/edits/clipboard.hpp"

namespace croft::server {
namespace {

const EditCommand& edit_command_named(const std::string& name) {
  std::vector<std::string> known;
  for (const auto family : {graph_commands(), setting_commands()}) {
    for (const EditCommand& command : family) {
      if (known.emplace_back(command.name) == name) {
        return command;
      }
    }
  }
  throw Error(fmt::format("there is no command {}; {}", in_quotes(name), suggest(name, known)));
}

// A broken canvas takes none, and does not hold up the command.
FileView with_positions(const std::filesystem::path& world_file, const FileView& files, const CommandFields& command) {
  Draft draft(files);
  if (const Positions positions = command.positions("positions", "node"); !positions.empty()) {
    Canvas(world_file, files).place(draft, command.text_if_any("graph"), positions);
  }
  return draft.finished();
}

}  // namespace

Edited apply_command(const std::filesystem::path& world_file, const FileView& files,
                     const nlohmann::ordered_json& command) {
  const CommandFields fields(command);
  const EditCommand& found = edit_command_named(fields.text("do"));
  EditRequest request(command, world_file, with_positions(world_file, files, fields));
  return found.apply(request);
}

std::string copy_nodes(const std::filesystem::path& world_file, const FileView& files, const std::string& graph,
                       const std::vector<std::string>& nodes) {
  const WrittenWorld world(world_file, files);
  return copied_nodes(world, world.graph(graph), nodes);
}

}  // namespace croft::server
