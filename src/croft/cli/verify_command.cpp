#include <fmt/core.h>

#include "croft/cli/arguments.hpp"
#include "croft/cli/console.hpp"
#include "croft/core/paths.hpp"
#include "croft/world/verify.hpp"

namespace croft::cli {
namespace {

Status verify_command(const Arguments& arguments) {
  const Document document = read_document(utf8_path(arguments.world));
  const Region region = arguments.region_in(document.settings);
  const bool same = verify(document, arguments.options, region, [&](const Trial& trial) {
    if (!arguments.quiet) {
      print(fmt::format("{:<10} {}\n", trial.same ? "same" : "DIFFERENT", trial.way));
    }
    if (trial.first_difference) {
      tell(trial.first_difference->text());
    }
  });
  return same ? Status::done : Status::differs;
}

}  // namespace

void add_verify(CommandLine& line) {
  add_world_command(line, "verify", "Build in other ways, and compare the results", verify_command);
}

}  // namespace croft::cli
