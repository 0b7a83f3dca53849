#pragma once

#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "croft/core/files.hpp"
#include "croft/server/document/commands.hpp"
#include "croft/server/document/outline.hpp"
#include "croft/world/world.hpp"
#include "support/error_text.hpp"
#include "support/scratch_folder.hpp"

namespace croft::test {

/// A world in a scratch folder, with the editor's unsaved changes over it.
class EditedWorld : public ScratchFolder {
 public:
  using Json = nlohmann::ordered_json;

  static constexpr std::string_view kHead = R"(format = 1
[world]
bounds = [0, 0, 64, 64]
[assets]
pine = { primitive = "cone" }
)";

  /// `tables` follows the head.
  explicit EditedWorld(std::string_view tables) { write("world.toml", std::string(kHead) + std::string(tables)); }

  void write(const std::string& name, std::string_view bytes) {
    create_folder((*this / name).parent_path());
    write_file(*this / name, bytes);
    files = files.refreshed();
  }
  std::string text(const std::string& name) const { return files.read(*this / name); }
  /// The world's file after its head.
  std::string tables() const { return text("world.toml").substr(kHead.size()); }
  bool has(const std::string& name) const { return files.version(*this / name).has_value(); }

  /// It is in the world's own graph unless it names another.
  server::Edited apply(Json command) {
    command.emplace("graph", "");
    server::Edited edited = server::apply_command(*this / "world.toml", files, command);
    files = edited.files;
    return edited;
  }
  server::Edited run(std::string_view command) { return apply(Json::parse(command)); }
  std::string refusal(std::string_view command) {
    return error_text([&] { run(command); });
  }

  Json outline() const { return server::outline_of(*this / "world.toml", files); }
  Json graph(std::string_view name = "") const { return named(outline()["graphs"], "name", name); }
  Json node(std::string_view id, std::string_view in = "") const { return named(graph(in)["nodes"], "id", id); }
  /// As TOML, or empty.
  std::string setting(std::string_view id, std::string_view key, std::string_view in = "") const {
    const Json found = named(node(id, in)["settings"], "key", key);
    return found.is_null() ? "" : found["toml"];
  }
  static Json named(const Json& list, const char* key, std::string_view name) {
    const auto found = std::ranges::find_if(list, [&](const Json& one) { return one[key] == name; });
    return found != list.end() ? *found : Json();
  }

  /// The number of instances and the digest.
  std::string built() const {
    World world(read_document(path(), files), {});
    const BuildTotals totals = world.build(world.whole());
    return std::to_string(totals.instances) + " " + totals.digest.text();
  }

  FileView files;
};

}  // namespace croft::test
