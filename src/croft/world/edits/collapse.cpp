#include "croft/world/edits/collapse.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>

#include "croft/core/paths.hpp"
#include "croft/core/spelling.hpp"
#include "croft/world/edits/canvas.hpp"
#include "croft/world/edits/collapse_checks.hpp"
#include "croft/world/edits/file_paths.hpp"
#include "croft/world/edits/mentions.hpp"
#include "croft/world/edits/names.hpp"
#include "croft/world/edits/node_paths.hpp"
#include "croft/world/edits/output_kinds.hpp"
#include "croft/world/edits/wire_edits.hpp"
#include "croft/world/presets.hpp"
#include "croft/world/toml_spans.hpp"

namespace croft {
namespace {

// On the canvas: from the outermost nodes to the inputs and outputs, and from one of those to the next.
constexpr Vec2 kRoomForAPin{320, 120};

class Collapse {
 public:
  Collapse(const WrittenWorld& world, const WrittenGraph& graph, std::set<std::string> ids, const std::string& name)
      : world_(world), graph_(graph), ids_(std::move(ids)), name_(name), kinds_(world), draft_(world.files()) {
    std::ranges::for_each(ids_, [&](const std::string& id) { graph.node(id); });
    const WrittenNode& first =
        *std::ranges::find_if(graph.nodes, [&](const WrittenNode& one) { return ids_.contains(one.id); });
    file_of_use_ = first.file();
    folder_ = graph.name.empty() ? world.folder() / "graphs" : graph.file.parent_path();
    check_collapse(world, graph, ids_, file_of_use_.parent_path());
    const std::set<std::string> taken = names_in_use(world, graph);
    use_ = {.key = free_name(name,
                             [&](const std::string& other) { return taken.contains(other) && !ids_.contains(other); }),
            .items = {keyed("type", Setting::of_text(name)), keyed("seed", Setting::of_text(""))}};
  }

  Made done() {
    for (const WrittenNode& node : graph_.nodes) {
      if (ids_.contains(node.id)) {
        move_in(node);
      } else {
        reword(draft_, node, [&](const Mention& wire) { return leading_out(wire); });
      }
    }
    write_subgraph();
    PathChange paths{graph_};
    for (const std::string& id : ids_) {
      paths.names[id] = use_.key + "/" + id;
      draft_.change(graph_.node(id).file(), {.path = graph_.node(id).path, .takes_comments = true});
    }
    TomlText& text = draft_.text(file_of_use_);
    text.unfold("nodes");
    text.append(fmt::format("[nodes.{}]\n{}", toml_key(use_.key), toml_lines(use_)));
    follow_paths(draft_, world_, paths);
    arrange();
    return {draft_.finished(), {use_.key}};
  }

 private:
  // Inputs share their names with the nodes inside, and with the keys of the use.
  std::string add_to_use(const std::string& wanted, const std::string& text, bool is_input) {
    const auto [entry, is_new] = keys_.try_emplace(text);
    if (is_new) {
      entry->second = free_name(simple_name(wanted), [&](const std::string& name) {
        return is_reserved_key(name) || use_.find(name) != nullptr || (is_input && is_inside(name));
      });
      use_.items.push_back(keyed(entry->second, Setting::of_text(text)));
    }
    return entry->second;
  }

  bool is_inside(const std::string& name) const { return ids_.contains(name) || columns_.find(name) != nullptr; }

  std::string kind_of(const Mention& wire) {
    const unsigned kinds = kinds_.of(graph_, wire);
    return std::has_single_bit(kinds) ? kinds_in_words(kinds) : "any";
  }

  // Whether its member is an output, and not a column or a part of a vector.
  bool names_an_output(const Mention& wire) const {
    const WrittenNode* source = graph_.find(wire.name);
    const Pin* output = source != nullptr ? source->output_for(wire.member) : nullptr;
    return !wire.member.empty() && (!wire.in_expression || (output != nullptr && output->name == wire.member));
  }

  // Empty for a node's first output.
  std::string output_of(const Mention& wire) const {
    const WrittenNode* source = graph_.find(wire.name);
    const Pin* first = source != nullptr ? source->output_for("") : nullptr;
    return names_an_output(wire) && (first == nullptr || first->name != wire.member) ? wire.member : "";
  }

  std::optional<std::string> leading_in(const WrittenNode& node, const Mention& mention) {
    if (!mention.is_wire()) {
      const std::string name = add_to_use(mention.name, parameter_text(mention.name, false), false);
      if (parameters_.find(name) == nullptr) {
        parameters_.items.push_back(keyed(name, graph_.find_parameter(mention.name)->body));
      }
      return with_name(node, mention, name);
    }
    if (ids_.contains(mention.name)) {
      return std::nullopt;
    }
    const std::string output = output_of(mention);
    const std::string name = add_to_use(output.empty() ? mention.name : mention.name + "_" + output,
                                        wire_text(mention.name, output, false), true);
    if (inputs_.find(name) == nullptr) {
      inputs_.items.push_back(keyed(name, Setting::of_text(kind_of(mention))));
    }
    return names_an_output(mention) ? wire_text(name, "", mention.in_expression) : with_name(node, mention, name);
  }

  std::optional<std::string> leading_out(const Mention& wire) {
    if (!wire.is_wire() || !ids_.contains(wire.name)) {
      return std::nullopt;
    }
    // An expression can name an output of the use or a column, but not both, so a node inside picks the column.
    const bool is_column = !wire.member.empty() && !names_an_output(wire);
    const std::string member = is_column ? wire.member : output_of(wire);
    const std::string from = wire_text(wire.name, member, is_column);
    const auto [entry, is_new] = output_names_.try_emplace(from);
    if (is_new) {
      const std::string wanted = simple_name(member.empty() ? wire.name : wire.name + "_" + member);
      entry->second = free_name(wanted, [&](const std::string& name) { return outputs_.find(name) != nullptr; });
      outputs_.items.push_back({.key = entry->second,
                                .items = {keyed("from", Setting::of_text(is_column ? pick_column(wanted, from) : from)),
                                          keyed("type", Setting::of_text(is_column ? "table" : kind_of(wire)))}});
    }
    return wire_text(use_.key, entry->second, wire.in_expression);
  }

  std::string pick_column(const std::string& wanted, const std::string& column) {
    if (world_.find("value") != nullptr) {
      throw Error(
          fmt::format(R"({} needs the standard type "value", which the world hides; select its readers too)", column));
    }
    const std::string name =
        free_name(wanted, [&](const std::string& other) { return is_inside(other) || use_.find(other) != nullptr; });
    columns_.items.push_back(
        {.key = name, .items = {keyed("type", Setting::of_text("value")), keyed("value", Setting::of_text(column))}});
    return wire_text(name, "", false);
  }

  void move_in(const WrittenNode& node) {
    if (!tables_.contains(node.file())) {
      tables_[node.file()] = TomlText(world_.text_of(node.file()), utf8(node.file())).tables_in("nodes");
    }
    lines_ += "\n" + tables_[node.file()].at(node.id);
    for (auto& [key, text] : reworded(node, [&](const Mention& mention) { return leading_in(node, mention); })) {
      changes_.push_back({joined(node.path, key), Setting::of_text(std::move(text))});
    }
    std::map<std::string, std::string> paths = rebased_paths(world_, node, node.file().parent_path(), folder_);
    if (const auto folder = shared_folder_of(world_, graph_, node)) {
      paths["folder"] = utf8(folder->lexically_relative(folder_));
    }
    for (const auto& [key, path] : paths) {
      changes_.push_back({joined(node.path, {key}), Setting::of_text(path)});
    }
  }

  void write_subgraph() {
    std::string all = fmt::format("format = {}\n", kWorldFormat);
    for (const Setting* table : {&inputs_, &parameters_, &outputs_}) {
      all += table->items.empty() ? "" : fmt::format("\n[{}]\n{}", table->key, toml_lines(*table));
    }
    all += lines_;
    for (const Setting& node : columns_.items) {
      all += fmt::format("\n[nodes.{}]\n{}", toml_key(node.key), toml_lines(node));
    }
    const std::filesystem::path file = folder_ / (utf8_path(name_ + ".toml"));
    TomlText text(with_line_ends_of(draft_.text(file_of_use_).text(), all), utf8(file));
    text.change(changes_);
    draft_.write(file, text.text());
  }

  // Unless all have a place, the subgraph is left to be laid out anew.
  void arrange() {
    const Canvas canvas(world_.file(), world_.files());
    Positions inside = canvas.of(graph_.name).nodes;
    std::erase_if(inside, [&](const auto& entry) { return !ids_.contains(entry.first); });
    canvas.forget(draft_, graph_.name, {ids_.begin(), ids_.end()});
    Vec2 sum;
    Region box = kNowhere;
    for (const auto& [id, at] : inside) {
      sum = sum + at;
      box = {std::min(box.west, at.x), std::min(box.south, at.y), std::max(box.east, at.x), std::max(box.north, at.y)};
    }
    if (!inside.empty()) {
      canvas.place(draft_, graph_.name, {{use_.key, sum * (1.0 / static_cast<double>(inside.size()))}});
    }
    if (inside.size() == ids_.size()) {
      const auto stack = [&](const Setting& table, const std::string& start, double x) {
        for (double row = 0; const Setting& entry : table.items) {
          inside[start + entry.key] = {x, box.south + kRoomForAPin.y * row++};
        }
      };
      stack(inputs_, "", box.west - kRoomForAPin.x);
      stack(columns_, "", box.east + kRoomForAPin.x);
      stack(outputs_, ".", box.east + kRoomForAPin.x * (columns_.items.empty() ? 1 : 2));
      canvas.place(draft_, name_, inside);
    }
  }

  const WrittenWorld& world_;
  const WrittenGraph& graph_;
  std::set<std::string> ids_;
  const std::string& name_;
  OutputKinds kinds_;
  Draft draft_;
  std::filesystem::path file_of_use_, folder_;
  Setting use_, inputs_{.key = "inputs"}, parameters_{.key = "params"}, outputs_{.key = "outputs"}, columns_;
  /// By the text that is handed in, and by the wire that is handed out.
  std::map<std::string, std::string> keys_, output_names_;
  std::map<std::filesystem::path, std::map<std::string, std::string>> tables_;
  /// The nodes as they were written, and what must change in that.
  std::string lines_;
  std::vector<TomlChange> changes_;
};

}  // namespace

Made collapse_nodes(const WrittenWorld& world, const WrittenGraph& graph, const std::vector<std::string>& ids,
                    const std::string& name) {
  if (ids.empty()) {
    throw Error("there is nothing to collapse; select some nodes");
  }
  check_subgraph_name(world, name);
  Made made = Collapse(world, graph, {ids.begin(), ids.end()}, name).done();
  refuse_new_cycle(world, graph, made.files, made.names[0], "select the nodes between as well");
  return made;
}

Made copy_preset(const WrittenWorld& world, const std::string& name) {
  const std::string type = name.substr(name.starts_with("presets/") ? name.find('/') + 1 : 0);
  if (std::ranges::count(world.tables().subgraphs, type, &SubgraphFile::name) > 0) {
    throw Error(fmt::format("the world has a subgraph {} already; change that one", in_quotes(type)));
  }
  if (std::ranges::count(standard_subgraphs(), type, &SubgraphFile::name) == 0) {
    throw Error(fmt::format("there is no preset {}; open one first", in_quotes(name)));
  }
  const std::string_view text = std::ranges::find(preset_texts(), type, &PresetText::name)->text;
  return {world.files().with(world.folder() / "graphs" / (utf8_path(type + ".toml")), std::string(text)), {type}};
}

}  // namespace croft
