#include <fmt/core.h>

#include "croft/cli/arguments.hpp"
#include "croft/cli/console.hpp"

namespace croft::cli {

Status check_command(const Arguments& arguments) {
  World world(read_document(arguments.world), arguments.options);
  check_build(world.evaluator(), world.products(), arguments.region_in(world));
  tell_warnings(world.evaluator().warnings());
  if (!arguments.quiet) {
    print(fmt::format("No problems in {} and {}.\n", counted(world.graph().nodes.size(), "node"),
                      counted(world.settings().assets.size(), "asset")));
  }
  return Status::done;
}

}  // namespace croft::cli
