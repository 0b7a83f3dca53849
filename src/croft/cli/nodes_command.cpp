#include <fmt/core.h>

#include <set>

#include "croft/cli/commands.hpp"
#include "croft/cli/console.hpp"
#include "croft/core/paths.hpp"
#include "croft/core/text.hpp"
#include "croft/nodes/registry.hpp"
#include "croft/output/node_reference.hpp"
#include "croft/world/document.hpp"
#include "croft/world/plugins.hpp"
#include "croft/world/presets.hpp"

namespace croft::cli {
namespace {

struct NodesArguments {
  std::string node;
  std::string world;
  bool json = false;
  bool markdown = false;
};

std::string node_list(NodeTypes types) {
  std::vector<std::vector<std::string>> rows;
  std::string_view family;
  for (const NodeType* type : in_reference_order(types)) {
    rows.push_back(
        {std::string(type->family != family ? type->family : ""), std::string(type->name), std::string(type->summary)});
    family = type->family;
  }
  return text_table(rows, "lll") + "\n`croft nodes TYPE` describes one.\n";
}

std::string printable_lines(std::string_view text) {
  std::string lines;
  for (std::size_t end = text.find('\n'); end != std::string_view::npos; end = text.find('\n')) {
    lines += printable(text.substr(0, end)) + "\n";
    text.remove_prefix(end + 1);
  }
  return lines + printable(text);
}

std::string node_page(const NodeType& type) {
  std::string text =
      fmt::format("{}: {}\nReach: {}.\n\n", printable(type.name), printable(type.summary), printable(type.reach));
  const auto rows = pin_rows(type);
  for (const auto& row : std::span(rows).subspan(1)) {
    const std::string fallback = row[2].empty() ? "" : row[2] == "required" ? "; required" : "; default: " + row[2];
    text += fmt::format("  {} ({}{})\n      {}\n", printable(row[0]), printable(row[1]), printable(fallback),
                        printable(row[3]));
  }
  return text +
         fmt::format("\n[nodes.example]\ntype = \"{}\"\n{}\n", printable(type.name), printable_lines(type.example));
}

// The one that is named, or else that in the current folder, if there is one.
WorldTables own_types_of(const NodesArguments& arguments) {
  std::error_code unknown;
  std::vector<Diagnostic> problems;
  const auto read = [&](const std::string& world) {
    return read_world_tables({}, world_file(utf8_path(world)), problems);
  };
  if (!arguments.world.empty()) {
    return read(arguments.world);
  }
  try {
    return std::filesystem::exists("world.toml", unknown) ? read("world.toml")
                                                          : WorldTables{.custom_types = plugin_types()};
  } catch (const Error&) {
    // The reference is most needed while the world is broken.
    return {.custom_types = plugin_types()};
  }
}

// Each takes the place of a standard type of its name. One that is broken is an error only if it is asked for.
void add_own_types(const WorldTables& own, NodeLibrary& library, const std::string& asked,
                   std::vector<const NodeType*>& all) {
  std::set<std::string> names;
  std::ranges::for_each(own.subgraphs, [&](const SubgraphFile& file) { names.insert(file.name); });
  std::ranges::for_each(own.custom_types, [&](const CustomType& type) { names.insert(type.name); });
  for (const std::string& name : names) {
    std::erase_if(all, [&](const NodeType* type) { return type->name == name; });
    try {
      std::vector<Diagnostic> problems;
      all.push_back(library.find(name, problems).type);
    } catch (const Error& error) {
      name == asked ? throw : tell("warning: " + error.diagnostics()[0].text());
    }
  }
}

Status nodes_command(const NodesArguments& arguments) {
  const WorldTables own = own_types_of(arguments);
  std::vector<SubgraphFile> files = own.subgraphs;
  std::ranges::copy(standard_subgraphs(), std::back_inserter(files));
  NodeLibrary library(standard_nodes(), files, own.custom_types);
  std::vector<const NodeType*> all = library.standard_types();
  add_own_types(own, library, arguments.node, all);
  NodeTypes types = all;
  const NodeType* one = arguments.node.empty() ? nullptr : &find_node_type(types, arguments.node);
  if (one != nullptr) {
    types = {&one, 1};
  }
  if (arguments.json || arguments.markdown) {
    print(arguments.json ? reference_json(types) : reference_markdown(types));
  } else {
    print(one != nullptr ? node_page(*one) : node_list(types));
  }
  return Status::done;
}

}  // namespace

void add_nodes(CommandLine& line) {
  auto [command, given] = add_command(line, "nodes", "List the node types, or describe one", nodes_command);
  command.text("TYPE", "", "The node type to describe", given.node);
  command.text("--world", "WORLD", "Whose subgraphs and scripts to list too; by default, those of the current folder",
               given.world);
  command.flag("--json", "Print the declarations as JSON", given.json);
  command.flag("--markdown", "Print the reference page", given.markdown).excludes("--json");
}

}  // namespace croft::cli
