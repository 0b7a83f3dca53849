#include <fmt/core.h>

#include "croft/cli/arguments.hpp"
#include "croft/cli/console.hpp"
#include "croft/core/paths.hpp"
#include "croft/core/spelling.hpp"
#include "croft/core/text.hpp"
#include "croft/world/painting.hpp"

namespace croft::cli {
namespace {

struct PaintArguments : Arguments {
  std::string node;
  Brush brush;
};

Status paint_command(const PaintArguments& arguments) {
  const FolderLock lock = lock_for_editing(arguments.world);
  const Document document = read_document(utf8_path(arguments.world));
  World world(document, arguments.options_for(document));
  const Brushed brushed = apply_brush(world, arguments.node, arguments.brush);
  brushed.files.saved();
  if (brushed.tiles == 0) {
    tell(fmt::format("warning: the brush changed nothing: {} is like that already, or has no sample under the brush",
                     in_quotes(arguments.node)));
    return Status::done;
  }
  tell_warnings(brushed.warnings);
  if (brushed.is_layer) {
    World after(read_document(utf8_path(arguments.world)), arguments.options_for(document));
    if (is_hidden_layer(after, arguments.node, arguments.brush.through)) {
      tell(fmt::format(
          "warning: {} does not show there: it gives way to another layer, or is confined to one; see `croft layers`",
          in_quotes(arguments.node)));
    }
  }
  if (overlap(brushed.touched, world.settings().bounds).empty()) {
    tell("warning: the brush is outside the world's bounds, so it will not show in a build");
  }
  if (!arguments.quiet) {
    const auto [west, south, east, north] = brushed.touched;
    print(fmt::format("Changed {} in {}, within {:.9g},{:.9g},{:.9g},{:.9g}\n", counted(brushed.tiles, "tile"),
                      printable(utf8(brushed.folder.lexically_normal())), west, south, east, north));
  }
  return Status::done;
}

}  // namespace

void add_paint(CommandLine& line) {
  auto [command, given] =
      add_command(line, "paint", "Paint or sculpt with a brush, and save the result", paint_command);
  add_world_options(command, given);
  Brush& brush = given.brush;
  command.text("TARGET", "", "A layer, a paint node or a sculpt node", given.node).required();
  command
      .repeated("--at", "X,Y", "Where to dab; repeat it for a stroke",
                [&](Text flag, Text text) {
                  const std::vector<double> place = numbers_option(flag, text, "X,Y");
                  brush.through.push_back({place[0], place[1]});
                })
      .required();
  command.option(
      "--brush", "NAME", "paint (the default), erase, id, raise, lower, flatten or smooth",
      [&](Text flag, Text text) { brush.kind = static_cast<BrushKind>(word_option(flag, text, kBrushNames)); });
  command.option("--radius", "M", "8 by default",
                 [&](Text flag, Text text) { brush.radius = number_option(flag, text, {0.001, 1e6}); });
  command.option("--value", "N", "What is painted, the id, how far to raise or lower, or the level to flatten to",
                 [&](Text flag, Text text) { brush.value = numbers_option(flag, text, "N")[0]; });
  command.option("--strength", "SHARE", "How much of its effect it has, from 0 to 1; 1 by default",
                 [&](Text flag, Text text) { brush.strength = numbers_option(flag, text, "SHARE")[0]; });
  command.option("--falloff", "SHARE", "The share of the radius over which it fades; 0.5 by default",
                 [&](Text flag, Text text) { brush.falloff = numbers_option(flag, text, "SHARE")[0]; });
}

}  // namespace croft::cli
