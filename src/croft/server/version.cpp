#include "croft/server/version.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "croft/core/paths.hpp"
#include "croft/core/spelling.hpp"

namespace croft::server {
namespace {

// Each round takes out all that is known to be unsound, but inside a subgraph it finds only the next reader.
constexpr int kMostRounds = 32;

std::set<std::string> with_readers(const Graph& graph, std::set<std::string> names) {
  for (std::size_t before = 0; std::exchange(before, names.size()) != names.size();) {
    for (const GraphNode& node : graph.nodes) {
      const auto is_out = [&](std::size_t source) { return names.contains(outermost_node(graph.nodes[source].name)); };
      if (std::ranges::any_of(node.sources, is_out)) {
        names.insert(outermost_node(node.name));
      }
    }
  }
  return names;
}

bool leave_out_of_subgraph(Document& document, const Diagnostic& problem, const std::string& node) {
  const std::string name = utf8(utf8_path(problem.where.file).stem());
  const auto file = std::ranges::find(document.subgraphs, name, &SubgraphFile::name);
  Setting contents;
  if (file == document.subgraphs.end() || !problems_in([&] { contents = file->read(); }).empty() ||
      contents.where.file != problem.where.file) {
    return false;
  }
  const auto nodes = std::ranges::find(contents.items, "nodes", &Setting::key);
  if (nodes == contents.items.end() ||
      std::erase_if(nodes->items, [&](const Setting& one) { return one.key == node; }) == 0) {
    return false;
  }
  file->read = [contents] { return contents; };
  return true;
}

// Returns whether there was anything to leave out.
bool leave_out(Document& document, const Version& version, std::span<const Diagnostic> problems,
               std::set<std::string>& left_out) {
  std::set<std::string> names;
  bool found = false;
  for (const Diagnostic& problem : problems) {
    if (const std::optional<std::string> node = node_of(problem)) {
      leave_out_of_subgraph(document, problem, *node) ? void(found = true) : void(names.insert(outermost_node(*node)));
    }
  }
  names = with_readers(World(document, version.options).graph(), std::move(names));
  const auto is_out = [&](const std::string& name) { return names.contains(name) && left_out.insert(name).second; };
  found |= std::erase_if(document.nodes.items, [&](const Setting& node) { return is_out(node.key); }) > 0;
  found |= std::erase_if(document.layers, [&](const Layer& layer) {
             return is_out(layer.name) || left_out.contains(layer.network.text);
           }) > 0;
  return found;
}

}  // namespace

World& OpenVersion::world() const {
  if (!source) {
    throw Error(problems);
  }
  return source->world();
}

Wire OpenVersion::wire(const std::string& name) const {
  if (const std::string node = outermost_node(name); left_out.contains(node)) {
    throw Error(
        fmt::format("{} or a node that it reads has a problem; mend that to see what it gives", in_quotes(node)));
  }
  return world().wire(name);
}

OpenVersion open_version(const Version& version) {
  OpenVersion opened;
  std::optional<Document> document;
  opened.problems = problems_in([&] { document = read_document(version.file, version.files); });
  for (int round = 0; document && round < kMostRounds; ++round) {
    const std::vector<Diagnostic> problems =
        problems_in([&] { opened.source = std::make_shared<WorldSource>(*document, version.options); });
    opened.problems = round == 0 ? problems : opened.problems;
    if (opened.source || !leave_out(*document, version, problems, opened.left_out)) {
      break;
    }
  }
  return opened;
}

std::string outermost_node(std::string_view path) { return std::string(path.substr(0, path.find_first_of("/[."))); }

std::vector<Diagnostic> problems_in(const std::function<void()>& work) {
  try {
    work();
    return {};
  } catch (const Cancelled&) {
    throw;
  } catch (const Error& error) {
    return error.diagnostics();
  } catch (const std::bad_alloc&) {
    return {{{}, "there is not enough memory; make the world's cells smaller, or its points fewer"}};
  } catch (const std::exception& bug) {
    return {{{}, bug.what()}};
  }
}

}  // namespace croft::server
