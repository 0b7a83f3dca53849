#include "croft/world/edits/written_world.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "croft/core/paths.hpp"
#include "croft/core/spelling.hpp"
#include "croft/core/text.hpp"
#include "croft/graph/layer_nodes.hpp"
#include "croft/nodes/registry.hpp"
#include "croft/world/edits/mentions.hpp"
#include "croft/world/presets.hpp"

namespace croft {
namespace {

using Role = WrittenNode::Role;

/// The standard nodes and the presets, which are read once.
struct BuiltInTypes {
  std::vector<SubgraphFile> presets = read_once(standard_subgraphs());
  NodeLibrary library{standard_nodes(), presets};
  std::map<std::string_view, FoundType> by_name;

  BuiltInTypes() {
    std::vector<Diagnostic> problems;
    for (const NodeType* type : library.standard_types()) {
      by_name[type->name] = library.find(type->name, problems);
    }
  }

  static std::vector<SubgraphFile> read_once(std::vector<SubgraphFile> files) {
    for (SubgraphFile& file : files) {
      file.read = [contents = file.read()] { return contents; };
    }
    return files;
  }
};

const BuiltInTypes& built_in_types() {
  static const BuiltInTypes types;
  return types;
}

std::vector<SubgraphFile> with_presets(std::vector<SubgraphFile> files) {
  std::ranges::copy(built_in_types().presets, std::back_inserter(files));
  return files;
}

WorldTables tables_of(const std::filesystem::path& file, const FileView& files) {
  std::vector<Diagnostic> problems;
  return read_world_tables(files, file, problems);
}

std::span<const Setting> entries_of(const Setting& contents, std::string_view key) {
  const Setting* table = contents.find(key);
  return table != nullptr && table->kind == Setting::Kind::map ? std::span(table->items) : std::span<const Setting>();
}

WrittenNode written_entry(const Setting& entry, const std::string& section, std::string_view bare_key) {
  WrittenNode node{.id = entry.key, .body = entry, .path = {section, entry.key}};
  if (entry.kind != Setting::Kind::map) {
    node.body = {.key = entry.key, .where = entry.where};
    node.body.items.assign(bare_key.empty() ? 0 : 1, keyed(std::string(bare_key), entry));
    node.bare_key = bare_key;
  }
  return node;
}

WrittenNode in_role(WrittenNode node, Role role) {
  node.id.insert(0, role == Role::output ? "." : "");
  node.role = role;
  node.type = &stand_in_type(role);
  node.mentions = mentions_in(node);
  return node;
}

void add_unless_taken(WrittenGraph& graph, WrittenNode node) {
  if (graph.index.emplace(node.id, graph.nodes.size()).second) {
    graph.nodes.push_back(std::move(node));
  }
}

}  // namespace

const WrittenNode* WrittenGraph::find(std::string_view id) const {
  const auto found = index.find(id);
  return found != index.end() ? &nodes[found->second] : nullptr;
}

const WrittenNode* WrittenGraph::find_parameter(std::string_view parameter) const {
  const auto found = std::ranges::find(parameters, parameter, &WrittenNode::id);
  return found != parameters.end() ? &*found : nullptr;
}

const WrittenNode& WrittenGraph::node(std::string_view id) const {
  if (const WrittenNode* found = find(id)) {
    return *found;
  }
  std::vector<std::string> ids(nodes.size());
  std::ranges::transform(nodes, ids.begin(), &WrittenNode::id);
  throw Error(fmt::format("there is no node {}; {}", in_quotes(id), ids.empty() ? "add one" : suggest(id, ids)));
}

WrittenWorld::WrittenWorld(std::filesystem::path file, FileView files)
    : file_(std::move(file)),
      files_(std::move(files)),
      tables_(tables_of(file_, files_)),
      library_(standard_nodes(), with_presets(tables_.subgraphs), tables_.custom_types) {
  for (const SubgraphFile& subgraph : tables_.subgraphs) {
    try {
      std::vector<Diagnostic> problems;
      own_types_[subgraph.name] = library_.find(subgraph.name, problems).subgraph;
    } catch (const Error&) {
      own_types_[subgraph.name] = nullptr;
    }
  }
  for (const CustomType& custom : tables_.custom_types) {
    try {
      custom_types_.try_emplace(custom.name, custom.declare());
    } catch (const Error&) {
      custom_types_.try_emplace(custom.name);
    }
  }
  WrittenGraph& own = graphs_.emplace_back(WrittenGraph{.file = file_});
  fill(own, {.items = {keyed("nodes", tables_.nodes), keyed("params", tables_.params)}});
  read_layers_of(tables_.layers, "layers");
  read_layers_of(tables_.placements, "placements");
  std::ranges::for_each(tables_.subgraphs,
                        [&](const SubgraphFile& subgraph) { add_subgraph(subgraph, subgraph.name); });
  // NOLINTNEXTLINE(modernize-loop-convert): the list grows.
  for (std::size_t at = 0; at < graphs_.size(); ++at) {
    for (const WrittenNode& node : graphs_[at].nodes) {
      if (!node.inside.empty() && find(node.inside) == nullptr) {
        add_subgraph(*std::ranges::find(built_in_types().presets, node.type->name, &SubgraphFile::name), node.inside);
      }
    }
  }
}

void WrittenWorld::fill(WrittenGraph& graph, const Setting& contents) {
  for (const Setting& entry : entries_of(contents, "inputs")) {
    add_unless_taken(graph, in_role(written_entry(entry, "inputs", "type"), Role::input));
  }
  for (const Setting& entry : entries_of(contents, "nodes")) {
    add_unless_taken(graph, as_node(graph, entry));
  }
  for (const Setting& entry : entries_of(contents, "outputs")) {
    add_unless_taken(graph, in_role(written_entry(entry, "outputs", "from"), Role::output));
  }
  for (const Setting& entry : entries_of(contents, "params")) {
    graph.parameters.push_back(written_entry(entry, "params", "default"));
  }
}

void WrittenWorld::read_layers_of(const Setting& list, const std::string& key) {
  WrittenGraph& own = graphs_.front();
  std::vector<std::string> networks;
  for (const WrittenNode& node : own.nodes) {
    networks.insert(networks.end(), node.role == Role::node && is_network(node.body) ? 1 : 0, node.id);
  }
  std::map<std::string, std::size_t> count_in_file;
  for (const Setting& entry : list.items) {
    WrittenNode layer = written_entry(entry, key, "");
    layer.id = layer.body.key = layer.text_of("name");
    layer.path[1] = std::to_string(count_in_file[entry.where.file]++);
    const bool is_implied = layer.text_of("network").empty() && networks.size() == 1 &&
                            (key != "layers" || entry.find("settings") != nullptr);
    const std::string network = is_implied ? networks[0] : layer.text_of("network");
    if (std::ranges::count(networks, network) > 0) {
      layer.network = network;
      layer.network_type = own.find(network)->type;
      layer.mask_input = own.find(network)->text_of("layers");
    }
    if (!layers_.emplace_back(in_role(std::move(layer), Role::layer)).id.empty()) {
      add_unless_taken(own, layers_.back());
    }
  }
}

void WrittenWorld::add_subgraph(const SubgraphFile& file, std::string name) {
  WrittenGraph& graph = graphs_.emplace_back(WrittenGraph{.name = std::move(name), .is_preset = file.is_preset});
  graph.subgraph = file.is_preset ? built_in_types().by_name.at(file.name).subgraph : own_types_.at(file.name);
  try {
    const Setting contents = file.read();
    graph.file = utf8_path(contents.where.file);
    fill(graph, contents);
  } catch (const Error& error) {
    graph.file = utf8_path(error.diagnostics()[0].where.file);
    graph.fault = error;
  }
}

WrittenNode WrittenWorld::as_node(const WrittenGraph& graph, const Setting& body) const {
  WrittenNode node = written_entry(body, "nodes", "");
  const std::string type = node.text_of("type");
  const auto own = own_types_.find(type);
  const auto standard = built_in_types().by_name.find(type);
  const bool sees_past_own = own == own_types_.end() || graph.is_preset || graph.name == type;
  if (const auto custom = custom_types_.find(type);
      custom != custom_types_.end() && sees_past_own && !graph.is_preset) {
    node.type = custom->second.get();
  } else if (standard != built_in_types().by_name.end() && sees_past_own) {
    node.type = standard->second.type;
    node.subgraph = standard->second.subgraph;
    node.inside = node.subgraph == nullptr ? "" : own == own_types_.end() ? type : "presets/" + type;
  } else if (own != own_types_.end()) {
    node.subgraph = own->second;
    node.type = node.subgraph != nullptr ? &node.subgraph->type : nullptr;
    node.inside = type;
  }
  node.mentions = mentions_in(node);
  return node;
}

std::string WrittenWorld::text_of(const std::filesystem::path& file) const {
  const auto is_its_file = [&](const WrittenGraph& graph) { return graph.is_preset && graph.file == file; };
  return std::ranges::any_of(graphs_, is_its_file)
             ? std::string(std::ranges::find(preset_texts(), utf8(file.stem()), &PresetText::name)->text)
             : decode_text(files_.read(file));
}

std::optional<Region> WrittenWorld::bounds() const {
  constexpr Param<Region> kWithinLimits{"bounds", "", {.min = -kWorldLimit, .max = kWorldLimit}};
  try {
    const Setting* given = tables_.world.find("bounds");
    return given != nullptr ? std::optional(read_setting(kWithinLimits, *given)) : std::nullopt;
  } catch (const Error&) {
    return std::nullopt;
  }
}

const WrittenGraph* WrittenWorld::find(std::string_view name) const {
  const auto found = std::ranges::find(graphs_, name, &WrittenGraph::name);
  return found != graphs_.end() ? &*found : nullptr;
}

const WrittenGraph& WrittenWorld::graph(std::string_view name) const {
  if (const WrittenGraph* found = find(name)) {
    return *found;
  }
  throw Error(fmt::format("the world has no graph {}; open another", in_quotes(name)));
}

const WrittenGraph& WrittenWorld::graph_to_edit(std::string_view name) const {
  const WrittenGraph& found = graph(name);
  if (found.is_preset) {
    throw Error(fmt::format("{} is a preset, which cannot be changed; copy it to the world first", in_quotes(name)));
  }
  return found.fault ? throw Error(*found.fault) : found;
}

std::vector<const NodeType*> WrittenWorld::own_types() const {
  std::vector<const NodeType*> types;
  types.reserve(own_types_.size() + custom_types_.size());
  for (const auto& [name, subgraph] : own_types_) {
    types.push_back(subgraph != nullptr ? &subgraph->type : nullptr);
  }
  for (const auto& [name, type] : custom_types_) {
    types.push_back(own_types_.contains(name) ? nullptr : type.get());
  }
  std::erase(types, nullptr);
  return types;
}

std::vector<std::string> WrittenWorld::type_names() const {
  std::vector<std::string> names;
  std::ranges::for_each(built_in_types().by_name, [&](const auto& entry) { names.emplace_back(entry.first); });
  std::ranges::transform(tables_.subgraphs, std::back_inserter(names), &SubgraphFile::name);
  std::ranges::transform(tables_.custom_types, std::back_inserter(names), &CustomType::name);
  return names;
}

std::vector<std::string> WrittenWorld::cycle_through(const WrittenGraph& graph, const std::string& name) const {
  // The checked graph has the nodes that layers stand for, and so knows exactly what reads what.
  std::optional<Graph> own;
  if (graph.name.empty()) {
    std::vector<Diagnostic> problems;
    own = check_graph({.nodes = tables_.nodes,
                       .parameters = parameter_values(read_parameters(tables_.params, problems), {}, problems),
                       .layers = read_layers(tables_.layers, tables_.placements, problems),
                       .file = utf8(file_)},
                      library_, problems);
  }
  const Graph* checked = own ? &*own : graph.subgraph != nullptr ? &graph.subgraph->graph : nullptr;
  if (checked == nullptr || !checked->index.contains(name)) {
    return {};
  }
  const std::size_t start = checked->find(name);
  std::map<std::size_t, std::size_t> reader_of;
  for (std::deque<std::size_t> open{start}; !open.empty() && !reader_of.contains(start); open.pop_front()) {
    for (const std::size_t source : checked->nodes[open.front()].sources) {
      open.insert(open.end(), reader_of.emplace(source, open.front()).second ? 1 : 0, source);
    }
  }
  std::vector<std::string> cycle;
  for (std::size_t at = start; reader_of.contains(start) && (cycle.empty() || at != start);) {
    at = reader_of.at(at);
    cycle.insert(cycle.begin(), checked->nodes[at].name);
  }
  std::erase_if(cycle, [&](const std::string& member) { return graph.find(member) == nullptr; });
  return cycle;
}

}  // namespace croft
