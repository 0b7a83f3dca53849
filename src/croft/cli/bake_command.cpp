#include <fmt/core.h>

#include "croft/cli/arguments.hpp"
#include "croft/cli/console.hpp"
#include "croft/core/paths.hpp"
#include "croft/core/text.hpp"
#include "croft/output/baking.hpp"

namespace croft::cli {
namespace {

struct BakeArguments : Arguments {
  std::vector<std::string> nodes;
};

Status bake_command(const BakeArguments& arguments) {
  if (arguments.nodes.empty() && !arguments.region) {
    throw Error("say what to bake: a --region=W,S,E,N, a --node, or both");
  }
  const FolderLock lock = lock_for_editing(arguments.world);
  const Document document = read_document(utf8_path(arguments.world));
  World world(document, arguments.options_for(document));
  const std::vector<Baked> all = bake(world, arguments.nodes, arguments.region);
  tell_warnings(world.evaluator().warnings());
  for (const auto& [node, kind, count, file] : arguments.quiet ? std::vector<Baked>() : all) {
    print(fmt::format("Baked {} {} of {} to {}\n", with_commas(count), unit_name(kind, count), printable(node),
                      printable(utf8(file))));
  }
  if (all.empty()) {
    tell_warnings({{{utf8(document.file)}, "nothing is baked, since the world has no spawn and no mesh output"}});
  }
  return Status::done;
}

}  // namespace

void add_bake(CommandLine& line) {
  auto [command, given] =
      add_world_command(line, "bake", "Cut a result loose from its rules, into files to edit", bake_command);
  command.repeated("--node", "NAME", "A node, or NODE.OUTPUT; by default, every spawn and mesh output",
                   [&nodes = given.nodes](Text /*flag*/, Text name) { nodes.push_back(name); });
}

}  // namespace croft::cli
