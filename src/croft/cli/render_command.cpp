#include <fmt/core.h>

#include "croft/cli/arguments.hpp"
#include "croft/cli/console.hpp"
#include "croft/core/files.hpp"
#include "croft/core/paths.hpp"
#include "croft/core/text.hpp"
#include "croft/formats/png_writer.hpp"
#include "croft/output/navigation/navigation_mesh.hpp"
#include "croft/output/picture/picture.hpp"
#include "croft/output/world_scene.hpp"

namespace croft::cli {
namespace {

struct RenderArguments : Arguments {
  std::string node, output;
  bool navigation = false;
  PictureOptions picture;
};

Status render_command(const RenderArguments& arguments) {
  const Document document = read_document(utf8_path(arguments.world));
  World world(document, arguments.options_for(document));
  const std::filesystem::path file =
      arguments.output.empty() ? document.file.parent_path() / "out" / "render.png" : utf8_path(arguments.output);
  if (file.extension() != ".png" && file.extension() != ".PNG") {
    throw Error({utf8(file)}, "the picture is a PNG; give --output a name that ends in .png");
  }
  const Region region = arguments.region_in(world);
  Scene scene = arguments.node.empty() ? scene_of_world(world, region) : scene_of_node(world, region, arguments.node);
  if (arguments.navigation) {
    scene.add_meshes(navigation_meshes(navigation_in(world, region), true));
  }
  tell_warnings(world.evaluator().warnings());
  create_folder(file.parent_path());
  // Opened first, so that a bad path is told before the long wait.
  PendingFile picture(file);
  with_threads(arguments.options.evaluation.threads,
               [&] { picture.append(encode_png(draw(scene, arguments.picture))); });
  picture.publish();
  if (!arguments.quiet) {
    print(fmt::format("Written to {}\n", printable(utf8(file))));
  }
  return Status::done;
}

}  // namespace

void add_render(CommandLine& line) {
  auto [command, given] = add_world_command(line, "render", "Draw a world, or one node, as a PNG", render_command);
  PictureOptions& picture = given.picture;
  command.text("-o,--output", "FILE", "The file to write; by default, out/render.png in the world's folder",
               given.output);
  command.text("--node", "NAME", "Show a raster as a heat map, points as boxes, curves or meshes", given.node);
  command.flag("--navigation", "Show the navigation mesh: its largest island blue, and the rest orange",
               given.navigation);
  command.option("--view", "VIEW", "perspective (the default) or map", [&](Text flag, Text text) {
    picture.view = static_cast<View>(word_option(flag, text, std::to_array<std::string_view>({"perspective", "map"})));
  });
  command.option("--width", "PIXELS", "1600 by default",
                 [&](Text flag, Text text) { picture.width = whole_option(flag, text, {1, 16384}); });
  command.option("--height", "PIXELS", "By default, for 16:9 or for the shape of the map",
                 [&](Text flag, Text text) { picture.height = whole_option(flag, text, {1, 16384}); });
  command.option("--eye", "X,Y,Z", "Where the camera is; by default, it frames the whole region",
                 [&](Text flag, Text text) { picture.eye = xyz_option(flag, text); });
  command.option("--target", "X,Y,Z", "What it looks at",
                 [&](Text flag, Text text) { picture.target = xyz_option(flag, text); });
  command.option("--fov", "DEGREES", "From the top of the picture to the bottom; 40 by default",
                 [&](Text flag, Text text) { picture.field_of_view = number_option(flag, text, {1, 170}); });
  command.option("--sun", "AZIMUTH,ELEVATION", "In degrees, clockwise from north and up; 295,28 by default",
                 [&](Text flag, Text text) {
                   const std::vector<double> angles = numbers_option(flag, text, "AZIMUTH,ELEVATION");
                   picture.sun_azimuth = angles[0];
                   picture.sun_elevation = angles[1];
                 });
  command.option("--samples", "N", "Rays for each pixel; 4 by default",
                 [&](Text flag, Text text) { picture.samples = whole_option(flag, text, {1, 1024}); });
}

}  // namespace croft::cli
