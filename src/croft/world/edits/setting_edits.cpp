#include "croft/world/edits/setting_edits.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "croft/core/paths.hpp"
#include "croft/core/spelling.hpp"
#include "croft/world/edits/names.hpp"
#include "croft/world/edits/node_edits.hpp"
#include "croft/world/edits/renaming.hpp"

namespace croft {
namespace {

bool may_name_assets(const NodeType* type, const Setting& setting) {
  const Pin* pin = type != nullptr ? type->find_setting(setting.key) : nullptr;
  return pin != nullptr && pin->role == Pin::Role::parameter &&
         (pin->options.declared != nullptr || pin->param_kind == ParamKind::weights ||
          pin->param_kind == ParamKind::data || pin->param_kind == ParamKind::places || pin->name.ends_with("asset") ||
          pin->name.ends_with("post"));
}

std::set<std::string> possible_assets(const WrittenNode& node, const Setting& body) {
  const bool is_layer = node.role == WrittenNode::Role::layer;
  const Setting* settings = is_layer ? body.find("settings") : &body;
  std::set<std::string> words;
  for (const Setting& setting : settings != nullptr ? std::span(settings->items) : std::span<const Setting>()) {
    if (may_name_assets(is_layer ? node.network_type : node.type, setting)) {
      add_words(setting, words);
    }
  }
  return words;
}

// `stand_in` is what a new entry starts as.
FileView set_entry(const WrittenWorld& world, const std::string& section, const Setting& entries, const TomlPath& path,
                   const std::optional<Setting>& value, const Setting* stand_in) {
  Draft draft(world.files());
  const Setting* known = entries.find(path[0]);
  const std::filesystem::path file = known != nullptr ? utf8_path(known->where.file) : world.file();
  if (known == nullptr && value) {
    check_new_name(path[0]);
    draft.text(file).start_table(section, "nodes");
    if (stand_in != nullptr && path.size() > 1) {
      draft.text(file).change({{{section, path[0]}, *stand_in}});
    }
  }
  draft.change(file, {joined({section}, path), value});
  return draft.finished();
}

FileView add_layer(const WrittenWorld& world, const std::string& name) {
  check_free_name(world.main(), name);
  Setting layer{.items = {keyed("name", Setting::of_text(name))}};
  const std::set<std::string> salts = salts_in(world, world.main());
  if (salts.contains(name)) {
    const std::string seed = free_name(name, [&](const std::string& other) { return salts.contains(other); });
    layer.items.push_back(keyed("seed", Setting::of_text(seed)));
  }
  // Beside the last, unless that lies in a library outside the world's folder.
  const std::vector<Setting>& others = world.tables().layers.items;
  std::filesystem::path file = others.empty() ? world.file() : utf8_path(others.back().where.file);
  file = *file.lexically_relative(world.folder()).begin() == ".." ? world.file() : file;
  Draft draft(world.files());
  TomlText& text = draft.text(file);
  const Setting* list = text.find({"layers"});
  if (list != nullptr) {
    draft.change(file, {{"layers", std::to_string(list->items.size())}, layer});
  } else {
    text.append("[[layers]]\n" + toml_lines(layer));
  }
  return draft.finished();
}

Setting whole_layer(const WrittenNode& layer, Setting value) {
  if (value.kind != Setting::Kind::map) {
    throw Error(fmt::format(R"(a layer cannot be {}; give a table, such as {{ mask = 1 }})", value.written()));
  }
  if (const Setting* name = value.find("name"); name != nullptr && name->text != layer.id) {
    throw Error(R"(this would rename the layer too; set "name" by itself)");
  }
  for (const char* kept : {"seed", "name"}) {
    if (value.find(kept) == nullptr && layer.body.find(kept) != nullptr) {
      value.items.insert(value.items.begin(), *layer.body.find(kept));
    }
  }
  return value;
}

}  // namespace

void declare_library_assets(Draft& draft, const WrittenWorld& world, const WrittenNode& node, const Setting& before) {
  const std::set<std::string> known = possible_assets(node, before);
  for (const std::string& name : possible_assets(node, node.body)) {
    const Setting* asset = library_assets().find(name);
    if (asset != nullptr && !known.contains(name) && world.tables().assets.find(name) == nullptr) {
      draft.text(world.file()).start_table("assets", "nodes");
      draft.change(world.file(), {{"assets", name}, *asset});
    }
  }
}

FileView set_node_setting(const WrittenWorld& world, const WrittenNode& node, const TomlPath& key,
                          const std::optional<Setting>& value) {
  const bool is_layer = node.role == WrittenNode::Role::layer;
  if (key.empty() && !is_layer) {
    throw Error("no setting is named; give its key");
  }
  if (is_layer && key == TomlPath{"name"}) {
    return rename_node(world, world.main(), node.id, value ? value->text : "").files;
  }
  if (key.empty() && !value) {
    return delete_nodes(world, world.main(), {node.id}, {});
  }
  Draft draft(world.files());
  node.set(draft, key, key.empty() ? whole_layer(node, *value) : value);
  WrittenNode changed = node;
  const Setting* body = draft.text(node.file()).find(node.path);
  changed.body = body != nullptr ? *body : Setting();
  declare_library_assets(draft, world, changed, node.body);
  return draft.finished();
}

FileView bypass_nodes(const WrittenWorld& world, const WrittenGraph& graph, const std::vector<std::string>& ids,
                      bool on) {
  Draft draft(world.files());
  bool has_node = ids.empty();
  for (const std::string& id : std::set(ids.begin(), ids.end())) {
    if (const WrittenNode& node = graph.node(id); node.role == WrittenNode::Role::node) {
      node.set(draft, {"bypass"}, on ? std::optional(truth(true)) : std::nullopt);
      has_node = true;
    }
  }
  return has_node ? draft.finished() : throw Error("layers, inputs and outputs cannot be bypassed; select a node");
}

FileView set_node_note(const WrittenWorld& world, const WrittenNode& node, std::string_view note) {
  Draft draft(world.files());
  draft.text(node.file()).set_note(node.path, note.substr(0, note.find_last_not_of(" \t\r\n") + 1));
  return draft.finished();
}

FileView set_world_setting(const WrittenWorld& world, const std::string& key, const std::optional<Setting>& value) {
  Draft draft(world.files());
  if (value) {
    draft.text(world.file()).start_table("world", "nodes");
  }
  draft.change(world.file(), {{"world", key}, value});
  return draft.finished();
}

FileView set_asset(const WrittenWorld& world, const std::string& name, const TomlPath& key,
                   const std::optional<Setting>& value) {
  return set_entry(world, "assets", world.tables().assets, joined({name}, key), value, library_assets().find(name));
}

FileView set_material(const WrittenWorld& world, const std::string& name, const TomlPath& key,
                      const std::optional<Setting>& value) {
  return set_entry(world, "materials", world.tables().materials, joined({name}, key), value, nullptr);
}

FileView set_layer(const WrittenWorld& world, const std::string& name, const TomlPath& key,
                   const std::optional<Setting>& value) {
  if (const WrittenNode* layer = world.main().find(name); layer != nullptr && layer->role == WrittenNode::Role::layer) {
    return set_node_setting(world, *layer, key, value);
  }
  if (!value) {
    throw Error(fmt::format("there is no layer {}; name another", in_quotes(name)));
  }
  const WrittenWorld larger(world.file(), add_layer(world, name));
  return set_node_setting(larger, larger.main().node(name), key, value);
}

}  // namespace croft
