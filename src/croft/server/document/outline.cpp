#include "croft/server/document/outline.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>

#include "croft/core/paths.hpp"
#include "croft/graph/layer_nodes.hpp"
#include "croft/output/node_reference.hpp"
#include "croft/output/setting_json.hpp"
#include "croft/world/edits/canvas.hpp"
#include "croft/world/edits/output_kinds.hpp"

namespace croft::server {
namespace {

using OutlineJson = nlohmann::ordered_json;

constexpr std::size_t kMostKeysOfAnObject = 12;
// In the order of WrittenNode::Role.
constexpr auto kRoleNames = std::to_array<std::string_view>({"node", "input", "output", "layer"});

// An object that grows copies all that it holds.
OutlineJson object_with_room(std::size_t keys) {
  OutlineJson json = OutlineJson::object();
  json.get_ref<OutlineJson::object_t&>().reserve(keys);
  return json;
}

template <class Things, class Describe>
OutlineJson each_described(const Things& things, const Describe& describe) {
  OutlineJson list = OutlineJson::array();
  std::ranges::for_each(things, [&](const auto& thing) { list.push_back(describe(thing)); });
  return list;
}

OutlineJson written_json(const Setting& table) {
  OutlineJson list = OutlineJson::array();
  for (const Setting& item : table.kind == Setting::Kind::map ? std::span(table.items) : std::span<const Setting>()) {
    OutlineJson& written = list.emplace_back(object_with_room(3));
    written["key"] = item.key;
    written["value"] = setting_json(item);
    written["toml"] = toml_value(item);
  }
  return list;
}

OutlineJson pair_json(Vec2 pair) { return OutlineJson::array({pair.x, pair.y}); }

OutlineJson wires_json(const WrittenGraph& graph, const WrittenNode& node) {
  OutlineJson wires = OutlineJson::array();
  std::set<std::tuple<std::string_view, std::string_view, std::string_view, bool>> seen;
  for (const Mention& wire : node.mentions) {
    const WrittenNode* source = graph.find(wire.name);
    const Pin* pin = source != nullptr ? source->output_for(wire.member) : nullptr;
    const bool is_known = pin != nullptr && (wire.in_expression || wire.member.empty() || wire.member == pin->name);
    const std::string_view output = is_known ? pin->name : "";
    if (wire.is_wire() && seen.emplace(wire.key[0], wire.name, output, wire.in_expression).second) {
      OutlineJson& json = wires.emplace_back(object_with_room(4));
      json["key"] = wire.key[0];
      json["from"] = wire.name;
      json["output"] = output;
      json["inExpression"] = wire.in_expression;
    }
  }
  return wires;
}

class Outliner {
 public:
  explicit Outliner(const WrittenWorld& world) : world_(world), canvas_(world.file(), world.files()), kinds_(world) {}

  OutlineJson outline() {
    const WorldTables& tables = world_.tables();
    const auto entry = [&](const Setting& table) { return entry_json(table); };
    OutlineJson json = object_with_room(kMostKeysOfAnObject);
    json["settings"] = written_json(tables.world);
    if (const std::optional<Region> bounds = world_.bounds()) {
      json["bounds"] = {bounds->west, bounds->south, bounds->east, bounds->north};
    }
    json["graphs"] = each_described(world_.graphs(), [&](const WrittenGraph& graph) { return graph_json(graph); });
    json["types"] = OutlineJson::array();
    for (const NodeType* type : world_.own_types()) {
      json["types"].emplace_back(type_json(*type));
    }
    json["layers"] = each_described(world_.layers(), [&](const WrittenNode& layer) { return layer_json(layer); });
    json["assets"] = each_described(tables.assets.items, entry);
    json["materials"] = each_described(tables.materials.items, entry);
    json["libraryAssets"] = OutlineJson::array();
    for (const Setting& asset : library_assets().items) {
      if (tables.assets.find(asset.key) == nullptr) {
        json["libraryAssets"].push_back(asset.key);
      }
    }
    return json;
  }

 private:
  const std::string& shown_file(const std::string& file) {
    const auto [entry, is_new] = shown_files_.try_emplace(file, file);
    if (const std::filesystem::path path = utf8_path(file); is_new && path.is_absolute()) {
      entry->second = utf8(path.lexically_relative(world_.folder()));
    }
    return entry->second;
  }

  // That of the first line that has to do with it.
  const std::string& note_of(const WrittenNode& node) {
    const auto [notes, is_new] = notes_.try_emplace(node.body.where.file);
    const std::string text = is_new ? world_.text_of(node.file()) : "";
    for (const TomlPlace& place : statements_in(text)) {
      if (place.path.size() >= 2) {
        notes->second.try_emplace({place.path[0], place.path[1]}, words_of_note(place.note.in(text)));
      }
    }
    return notes->second[node.path];
  }

  OutlineJson entry_json(const Setting& table) {
    OutlineJson json = object_with_room(kMostKeysOfAnObject);
    json["name"] = table.key;
    json["file"] = shown_file(table.where.file);
    json["line"] = table.where.line;
    json["settings"] = written_json(table);
    return json;
  }

  OutlineJson layer_json(const WrittenNode& layer) {
    OutlineJson json = entry_json(layer.body);
    json["placement"] = layer.path[0] == "placements";
    if (!layer.network.empty()) {
      json["network"] = layer.network;
    }
    return json;
  }

  OutlineJson output_json(const WrittenGraph& graph, const WrittenNode& node, const Pin& pin) {
    OutlineJson json = object_with_room(kMostKeysOfAnObject);
    json["name"] = pin.name;
    json["carries"] = OutlineJson::array();
    const unsigned kinds = kinds_.of(graph, node, pin);
    for (std::size_t kind = 0; kind < std::variant_size_v<Data>; ++kind) {
      if ((kinds >> kind & 1) != 0) {
        json["carries"].push_back(kind_name(static_cast<DataKind>(kind)));
      }
    }
    return json;
  }

  OutlineJson node_json(const WrittenGraph& graph, const WrittenNode& node, const Positions& positions) {
    OutlineJson json = entry_json(node.body);
    json["id"] = node.id;
    json["role"] = kRoleNames[static_cast<std::size_t>(node.role)];
    json["type"] = node.role == WrittenNode::Role::node ? node.text_of("type") : "";
    json["note"] = note_of(node);
    json["wires"] = wires_json(graph, node);
    json["outputs"] = each_described(node.outputs(), [&](const Pin* pin) { return output_json(graph, node, *pin); });
    if (!node.inside.empty()) {
      const auto run =
          is_network(node.body) ? std::ranges::find(graph.nodes, node.id, &WrittenNode::network) : graph.nodes.end();
      json["inside"]["graph"] = node.inside;
      json["inside"]["path"] = run != graph.nodes.end() ? fmt::format("{}[{}]/", node.id, run->id) : node.id + "/";
    }
    if (const auto at = positions.find(node.id); at != positions.end()) {
      json["at"] = pair_json(at->second);
    }
    return json;
  }

  OutlineJson graph_json(const WrittenGraph& graph) {
    const GraphCanvas canvas = canvas_.of(graph.name);
    OutlineJson json = object_with_room(kMostKeysOfAnObject);
    json["name"] = graph.name;
    json["file"] = shown_file(utf8(graph.file));
    json["preset"] = graph.is_preset;
    json["nodes"] =
        each_described(graph.nodes, [&](const WrittenNode& node) { return node_json(graph, node, canvas.nodes); });
    json["parameters"] = each_described(graph.parameters, [&](const WrittenNode& one) { return entry_json(one.body); });
    json["comments"] = each_described(canvas.comments, [](const CanvasComment& comment) {
      return OutlineJson{
          {"id", comment.id}, {"text", comment.text}, {"at", pair_json(comment.at)}, {"size", pair_json(comment.size)}};
    });
    return json;
  }

  const WrittenWorld& world_;
  Canvas canvas_;
  OutputKinds kinds_;
  std::map<std::string, std::string> shown_files_;
  std::map<std::string, std::map<TomlPath, std::string>> notes_;
};

}  // namespace

nlohmann::ordered_json outline_of(const std::filesystem::path& world_file, const FileView& files) {
  return Outliner(WrittenWorld(world_file, files)).outline();
}

}  // namespace croft::server
