#include <fmt/core.h>

#include "croft/cli/arguments.hpp"
#include "croft/cli/console.hpp"
#include "croft/core/spelling.hpp"
#include "croft/core/text.hpp"
#include "croft/world/painting.hpp"

namespace croft::cli {

Status paint_command(const Arguments& arguments) {
  World world(read_document(arguments.world), arguments.options);
  const Brushed brushed = apply_brush(world, arguments.node, arguments.brush);
  brushed.files.saved();
  if (brushed.tiles == 0) {
    tell(fmt::format("warning: the brush changed nothing: {} is like that already, or has no sample under the brush",
                     in_quotes(arguments.node)));
    return Status::done;
  }
  if (overlap(brushed.touched, world.settings().bounds).empty()) {
    tell("warning: the brush is outside the world's bounds, so it will not show in a build");
  }
  if (!arguments.quiet) {
    const auto [west, south, east, north] = brushed.touched;
    print(fmt::format("Changed {} in {}, within {:.9g},{:.9g},{:.9g},{:.9g}\n", counted(brushed.tiles, "tile"),
                      printable(brushed.folder.lexically_normal().string()), west, south, east, north));
  }
  return Status::done;
}

}  // namespace croft::cli
