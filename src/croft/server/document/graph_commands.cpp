#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "croft/core/spelling.hpp"
#include "croft/server/document/request.hpp"
#include "croft/world/edits/clipboard.hpp"
#include "croft/world/edits/collapse.hpp"
#include "croft/world/edits/node_edits.hpp"
#include "croft/world/edits/renaming.hpp"
#include "croft/world/edits/setting_edits.hpp"

namespace croft::server {
namespace {

// Such as `Delete "pines"` or `Delete 3 nodes`. With no nodes, it is comments that are meant.
std::string label_for(std::string_view verb, const std::vector<std::string>& nodes) {
  return fmt::format("{} {}", verb,
                     nodes.empty()       ? "comment"
                     : nodes.size() == 1 ? in_quotes(nodes[0].substr(nodes[0].starts_with('.') ? 1 : 0))
                                         : fmt::format("{} nodes", nodes.size()));
}

Edited labelled(std::string_view verb, const Made& made) {
  return {made.files, label_for(verb, made.names), made.names};
}

WireEnd wire_end_from(const CommandFields& end) {
  return {end.text("node"), end.text("key"), end.text_if_any("reference")};
}

WireEnds wire_from(const CommandFields& wire) {
  return {{wire.text("from"), wire.text("output")}, wire_end_from(wire.object("to"))};
}

Edited on_add_node(EditRequest& request) {
  NewNode node{request.text("type"), request.text_if_any("name")};
  if (request.has("at")) {
    node.at = request.pair("at");
  }
  if (request.has("from")) {
    node.from = {request.object("from").text("node"), request.object("from").text("output")};
  }
  if (request.has("to")) {
    node.to = wire_end_from(request.object("to"));
  }
  return labelled("Add", add_node(request.world(), request.graph(), node));
}

Edited on_connect(EditRequest& request) {
  const WireEnds wire = wire_from(request);
  return {connect(request.world(), request.graph(), wire, request.has("add") && request.flag("add")),
          label_for("Connect", {wire.from.node})};
}

Edited on_disconnect(EditRequest& request) {
  std::vector<WireEnds> wires;
  for (const CommandFields& wire : request.objects("wires")) {
    wires.push_back(wire_from(wire));
  }
  return {disconnect(request.world(), request.graph(), wires), wires.size() == 1
                                                                   ? label_for("Disconnect", {wires[0].from.node})
                                                                   : fmt::format("Disconnect {} wires", wires.size())};
}

Edited on_delete_nodes(EditRequest& request) {
  const std::vector<std::string> nodes = request.texts("nodes");
  const std::vector<std::string> comments = request.has("comments") ? request.texts("comments") : Texts();
  // A preset's canvas is the world's to change.
  const WrittenGraph& graph = nodes.empty() ? request.world().graph(request.text("graph")) : request.graph();
  return {delete_nodes(request.world(), graph, nodes, comments), label_for("Delete", nodes)};
}

Edited on_bypass(EditRequest& request) {
  return {bypass_nodes(request.world(), request.graph(), request.texts("nodes"), request.flag("on")),
          label_for(request.flag("on") ? "Bypass" : "Stop bypassing", request.texts("nodes"))};
}

Edited on_rename_node(EditRequest& request) {
  const Made made = rename_node(request.world(), request.graph(), request.text("node"), request.text("name"));
  return {made.files, label_for("Rename", {request.text("node")}), made.names};
}

Edited on_set_note(EditRequest& request) {
  return {set_node_note(request.world(), request.node(), request.text("note")),
          label_for("Change the note of", {request.text("node")})};
}

Edited on_paste(EditRequest& request) {
  return labelled("Paste", paste_nodes(request.world(), request.graph(), request.text("text"), request.pair("at")));
}

Edited on_collapse(EditRequest& request) {
  return labelled("Collapse into",
                  collapse_nodes(request.world(), request.graph(), request.texts("nodes"), request.text("name")));
}

Edited on_copy_preset(EditRequest& request) {
  return labelled("Copy the preset", copy_preset(request.world(), request.text("graph")));
}

Edited on_move_nodes(EditRequest& request) {
  const Positions nodes = request.positions("positions", "node");
  std::vector<std::string> ids;
  std::ranges::for_each(nodes, [&](const auto& entry) { ids.push_back(entry.first); });
  return {
      move_on_canvas(request.file, request.files, request.text("graph"), nodes, request.positions("comments", "id")),
      label_for("Move", ids)};
}

Edited on_set_comment(EditRequest& request) {
  const Made made =
      set_canvas_comment(request.file, request.files, request.text("graph"),
                         {request.text_if_any("id"), request.text("text"), request.pair("at"), request.pair("size")});
  return {made.files, made.names.empty() ? "Change comment" : "Add comment", made.names};
}

constexpr auto kGraphCommands = std::to_array<EditCommand>({
    {"add_node", on_add_node},
    {"bypass", on_bypass},
    {"collapse", on_collapse},
    {"connect", on_connect},
    {"copy_preset", on_copy_preset},
    {"delete_nodes", on_delete_nodes},
    {"disconnect", on_disconnect},
    {"move_nodes", on_move_nodes},
    {"paste", on_paste},
    {"rename_node", on_rename_node},
    {"set_comment", on_set_comment},
    {"set_note", on_set_note},
});

}  // namespace

std::span<const EditCommand> graph_commands() { return kGraphCommands; }

}  // namespace croft::server
