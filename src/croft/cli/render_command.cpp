#include <fmt/core.h>

#include "croft/cli/arguments.hpp"
#include "croft/cli/console.hpp"
#include "croft/core/files.hpp"
#include "croft/core/text.hpp"
#include "croft/formats/png_writer.hpp"
#include "croft/output/world_scene.hpp"

namespace croft::cli {

Status render_command(const Arguments& arguments) {
  const Document document = read_document(arguments.world);
  World world(document, arguments.options);
  const std::filesystem::path file = arguments.output.empty() ? document.file.parent_path() / "out" / "render.png"
                                                              : std::filesystem::path(arguments.output);
  if (file.extension() != ".png" && file.extension() != ".PNG") {
    throw Error({file.string()}, "the picture is a PNG; give --output a name that ends in .png");
  }
  const Region region = arguments.region_in(world);
  const Scene scene =
      arguments.node.empty() ? scene_of_world(world, region) : scene_of_node(world, region, arguments.node);
  tell_warnings(world.evaluator().warnings());
  create_folder(file.parent_path());
  // Opened first, so that a bad path is told before the long wait.
  PendingFile picture(file);
  with_threads(arguments.options.evaluation.threads,
               [&] { picture.append(encode_png(draw(scene, arguments.picture))); });
  picture.publish();
  if (!arguments.quiet) {
    print(fmt::format("Written to {}\n", printable(file.string())));
  }
  return Status::done;
}

}  // namespace croft::cli
