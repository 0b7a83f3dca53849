#include <fmt/core.h>

#include <array>

#include "croft/core/spelling.hpp"
#include "croft/server/document/request.hpp"
#include "croft/world/edits/parameter_edits.hpp"
#include "croft/world/edits/setting_edits.hpp"

namespace croft::server {
namespace {

constexpr std::size_t kMostKeys = 32;

TomlPath keys_of(const EditRequest& request) {
  TomlPath keys = request.texts("key");
  return keys.size() <= kMostKeys ? keys
                                  : throw Error(fmt::format("a path has at most {} keys; shorten it", kMostKeys));
}

std::string setting_label(const EditRequest& request, std::string_view name) {
  return fmt::format("{} {}", request.given() ? "Set" : "Remove", in_quotes(name));
}

Edited on_set(EditRequest& request) {
  const TomlPath keys = keys_of(request);
  return {set_node_setting(request.world(), request.node(), keys, request.given()),
          setting_label(request, keys.empty() ? request.text("node") : toml_keys(keys))};
}

Edited on_set_world(EditRequest& request) {
  return {set_world_setting(request.world(), request.text("key"), request.given()),
          setting_label(request, request.text("key"))};
}

template <auto SetEntry>
Edited on_set_entry(EditRequest& request) {
  const TomlPath keys = keys_of(request);
  return {SetEntry(request.world(), request.text("name"), keys, request.given()),
          setting_label(request, keys.empty() ? request.text("name") : keys.back())};
}

Edited on_set_parameter(EditRequest& request) {
  const std::string name = request.text("name");
  return {set_parameter(request.world(), request.graph(), name, request.text("key"), request.given()),
          "Set " + in_quotes(name), request.graph().find_parameter(name) == nullptr ? Texts{name} : Texts()};
}

Edited on_expose(EditRequest& request) {
  const Made made = expose_setting(request.world(), request.graph(), request.node(),
                                   request.node().path_of(request.text("key")), request.text_if_any("name"));
  return {made.files, "Expose " + in_quotes(request.text("key")), made.names};
}

Edited on_delete_parameter(EditRequest& request) {
  return {delete_parameter(request.world(), request.graph(), request.text("name")),
          "Delete " + in_quotes(request.text("name"))};
}

constexpr auto kSettingCommands = std::to_array<EditCommand>({
    {"delete_parameter", on_delete_parameter},
    {"expose", on_expose},
    {"set", on_set},
    {"set_asset", on_set_entry<set_asset>},
    {"set_layer", on_set_entry<set_layer>},
    {"set_material", on_set_entry<set_material>},
    {"set_parameter", on_set_parameter},
    {"set_world", on_set_world},
});

}  // namespace

std::span<const EditCommand> setting_commands() { return kSettingCommands; }

}  // namespace croft::server
