#pragma once

#include <filesystem>
#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "croft/server/document/commands.hpp"
#include "croft/world/edits/canvas.hpp"
#include "croft/world/edits/written_world.hpp"

namespace croft::server {

/// A JSON object in a command. Members throw nlohmann's exceptions if a field is missing or of another type.
class CommandFields {
 public:
  explicit CommandFields(const nlohmann::ordered_json& json) : json_(json) {}

  bool has(const char* key) const;
  CommandFields object(const char* key) const;
  std::string text(const char* key) const;
  bool flag(const char* key) const;
  Vec2 pair(const char* key) const;
  std::vector<std::string> texts(const char* key) const;
  std::vector<CommandFields> objects(const char* key) const;

  // These are empty if the field is left out.
  std::string text_if_any(const char* key) const { return has(key) ? text(key) : ""; }
  /// From a list of objects, each with a name under `id` and an `at`.
  Positions positions(const char* key, const char* id) const;
  /// From `toml` or `value`.
  std::optional<Setting> given() const;

 private:
  const nlohmann::ordered_json& json_;
};

/// A command, and the world that it is to change.
class EditRequest : public CommandFields {
 public:
  EditRequest(const nlohmann::ordered_json& command, std::filesystem::path world_file, FileView world_files)
      : CommandFields(command), file(std::move(world_file)), files(std::move(world_files)) {}

  /// It is read when first asked for.
  const WrittenWorld& world();
  /// The one that the command names, if that can be changed.
  const WrittenGraph& graph() { return world().graph_to_edit(text("graph")); }
  const WrittenNode& node() { return graph().node(text("node")); }

  const std::filesystem::path file;
  const FileView files;

 private:
  std::optional<WrittenWorld> world_;
};

struct EditCommand {
  /// What its field `do` says.
  std::string_view name;
  Edited (*apply)(EditRequest&);
};

// A file for each family.
std::span<const EditCommand> graph_commands();
std::span<const EditCommand> setting_commands();

}  // namespace croft::server
