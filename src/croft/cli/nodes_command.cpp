#include <fmt/core.h>

#include "croft/cli/commands.hpp"
#include "croft/cli/console.hpp"
#include "croft/nodes/registry.hpp"
#include "croft/output/node_reference.hpp"
#include "croft/world/presets.hpp"

namespace croft::cli {
namespace {

struct NodesArguments {
  std::string node;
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

std::string node_page(const NodeType& type) {
  std::string text = fmt::format("{}: {}\nReach: {}.\n\n", type.name, type.summary, type.reach);
  const auto rows = pin_rows(type);
  for (const auto& row : std::span(rows).subspan(1)) {
    const std::string fallback = row[2].empty() ? "" : row[2] == "required" ? "; required" : "; default: " + row[2];
    text += fmt::format("  {} ({}{})\n      {}\n", row[0], row[1], fallback, row[3]);
  }
  return text + fmt::format("\n[nodes.example]\ntype = \"{}\"\n{}\n", type.name, type.example);
}

Status nodes_command(const NodesArguments& arguments) {
  NodeLibrary library(standard_nodes(), standard_subgraphs());
  const std::vector<const NodeType*> all = library.standard_types();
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
  command.flag("--json", "Print the declarations as JSON", given.json);
  command.flag("--markdown", "Print the reference page", given.markdown).excludes("--json");
}

}  // namespace croft::cli
