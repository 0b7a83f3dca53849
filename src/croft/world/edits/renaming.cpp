#include "croft/world/edits/renaming.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "croft/core/paths.hpp"
#include "croft/core/spelling.hpp"
#include "croft/graph/layer_nodes.hpp"
#include "croft/world/edits/canvas.hpp"
#include "croft/world/edits/item_names.hpp"
#include "croft/world/edits/mentions.hpp"
#include "croft/world/edits/names.hpp"
#include "croft/world/edits/node_edits.hpp"
#include "croft/world/edits/node_paths.hpp"

namespace croft {
namespace {

class Renaming {
 public:
  Renaming(const WrittenWorld& world, const WrittenGraph& graph, const WrittenNode& node, const std::string& name)
      : world_(world), graph_(graph), node_(node), name_(name), draft_(world.files()) {}

  FileView done(const std::string& new_id) {
    for (const WrittenNode& reader : graph_.nodes) {
      reword(draft_, reader, [&](const Mention& wire) {
        return wire.is_wire() && wire.name == node_.id ? std::optional(with_name(reader, wire, name_)) : std::nullopt;
      });
    }
    if (node_.role == WrittenNode::Role::input || node_.role == WrittenNode::Role::output) {
      check_reshaping();
      node_.role == WrittenNode::Role::input ? follow_input() : follow_output();
    } else {
      follow_node();
    }
    node_.role == WrittenNode::Role::layer ? node_.set(draft_, {"name"}, Setting::of_text(name_))
                                           : draft_.text(node_.file()).rename(node_.path, name_);
    Canvas(world_.file(), world_.files()).rename(draft_, graph_.name, node_.id, new_id);
    return draft_.finished();
  }

 private:
  // For a key that is the name unless it is given.
  void keep_as_it_was(const std::string& key) {
    if (const Setting* given = node_.body.find(key); given == nullptr) {
      node_.set(draft_, {key}, Setting::of_text(node_.id));
    } else if (given->is_text() && given->text == name_) {
      node_.set(draft_, {key}, std::nullopt);
    }
  }

  void follow_node() {
    if (node_.body.find("seed") == nullptr && (node_.id.starts_with('$') || node_.id.starts_with('@'))) {
      throw Error(fmt::format(R"({} cannot be kept as a seed, so things would move; give it a "seed" first)",
                              in_quotes(node_.id)));
    }
    refuse_if_items_go_by(world_, graph_, {node_.id});
    keep_as_it_was("seed");
    if (node_.role == WrittenNode::Role::layer) {
      keep_as_it_was("paint");
    }
    if (const auto folder = shared_folder_of(world_, graph_, node_)) {
      node_.set(draft_, {"folder"}, Setting::of_text(utf8(folder->lexically_relative(node_.file().parent_path()))));
    }
    for (const WrittenNode& layer : graph_.nodes) {
      if (layer.role == WrittenNode::Role::layer && layer.text_of("network") == node_.id && !node_.id.empty()) {
        layer.set(draft_, {"network"}, Setting::of_text(name_));
      }
    }
    follow_paths(draft_, world_, {graph_, {{node_.id, name_}}});
  }

  // A network tells by their names which input each run hands on to the next.
  void check_reshaping() const {
    const auto is_paired = [&](const std::string& name) {
      const bool is_input = node_.role == WrittenNode::Role::input;
      const WrittenNode* twin = graph_.find(is_input ? "." + name : name);
      return (twin != nullptr && twin->role != WrittenNode::Role::node) ||
             (name == (is_input ? "terrain" : "height") && graph_.find(is_input ? ".height" : "terrain") != nullptr);
    };
    for_each_use(world_, graph_, [&](const WrittenNode& use, const TomlPath& /*settings*/) {
      if (is_network(use.body) && (is_paired(node_.name()) || is_paired(name_))) {
        throw Error(
            fmt::format("the network {} pairs inputs with outputs by their names, so things would move; "
                        "keep this name",
                        in_quotes(use.id)));
      }
    });
  }

  // Its name salts the ids that it shares with an earlier wire of a list.
  bool salts_ids() const {
    return std::ranges::any_of(graph_.nodes, [&](const WrittenNode& reader) {
      return std::ranges::any_of(reader.mentions, [&](const Mention& wire) {
        const Setting* holder = setting_at(reader.body, {wire.key.begin(), wire.key.end() - 1});
        return wire.is_wire() && !wire.in_expression && wire.name == node_.id && holder->kind == Setting::Kind::list &&
               wire.key.back() != "0";
      });
    });
  }

  void follow_input() {
    if (is_reserved_key(name_) || graph_.find_parameter(name_) != nullptr) {
      throw Error(fmt::format("a setting is called {} already; choose another name", in_quotes(name_)));
    }
    for_each_use(world_, graph_, [&](const WrittenNode& use, const TomlPath& settings) {
      const TomlPath key = joined(settings, {node_.id});
      const Setting* given = setting_at(use.body, key);
      const bool is_joined = salts_ids() && (!is_see_through(use) || (given != nullptr && given->items.size() > 1));
      if (is_joined || (given != nullptr && given->text.find("random") != std::string::npos &&
                        given->text.find('(') != std::string::npos)) {
        throw Error(fmt::format("{} draws ids or numbers from the name of this input, so things would move; keep it",
                                in_quotes(use.id)));
      }
      for (const std::string naming : {"loop", "layers"}) {
        if (const Setting* old = setting_at(use.body, joined(settings, {naming}))) {
          Setting now = *old;
          for (Setting& item : now.is_text() ? std::span(&now, 1) : std::span(now.items)) {
            item.text = item.text == node_.id ? name_ : item.text;
          }
          use.set(draft_, joined(settings, {naming}), now);
        }
      }
      draft_.text(use.file()).rename(joined(use.path, key), name_);
    });
  }

  void follow_output() {
    for (const WrittenGraph& user : world_.graphs()) {
      for (const WrittenNode& reader : user.nodes) {
        reword(draft_, reader, [&](const Mention& wire) -> std::optional<std::string> {
          const WrittenNode* use = wire.kind == Mention::Kind::node ? user.find(wire.name) : nullptr;
          const bool reads_it = use != nullptr && world_.inside(*use) == &graph_ && wire.member == node_.name();
          return reads_it ? std::optional(wire_text(wire.name, name_, wire.in_expression)) : std::nullopt;
        });
      }
    }
  }

  const WrittenWorld& world_;
  const WrittenGraph& graph_;
  const WrittenNode& node_;
  const std::string& name_;
  Draft draft_;
};

}  // namespace

Made rename_node(const WrittenWorld& world, const WrittenGraph& graph, const std::string& id, const std::string& name) {
  const WrittenNode& node = graph.node(id);
  if (name == node.name()) {
    return {world.files(), {id}};
  }
  const std::string start = node.role == WrittenNode::Role::output ? "." : "";
  check_free_name(graph, name, start);
  // A wire has no backquotes for what follows its dot.
  if (!start.empty() && name != simple_name(name)) {
    throw Error(fmt::format(R"(an output cannot be called {}; use letters, digits and "_")", in_quotes(name)));
  }
  return {Renaming(world, graph, node, name).done(start + name), {start + name}};
}

}  // namespace croft
