#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include "croft/cli/commands.hpp"
#include "croft/cli/console.hpp"
#include "croft/core/files.hpp"
#include "croft/core/paths.hpp"
#include "croft/core/spelling.hpp"
#include "croft/core/text.hpp"
#include "croft/script/starters.hpp"
#include "croft/world/document.hpp"

namespace croft::cli {
namespace {

struct NewArguments {
  std::string world;
  bool empty = false;
  std::string node, form = "each_point";
};

constexpr std::string_view kStarterWorld =
    R"toml(# `croft build .` writes out/world.glb, and `croft render .` draws it. `croft nodes` lists the node types.
format = 1

[world]
bounds = [0, 0, 512, 512]   # west, south, east, north, in metres
spacing = 2                 # between the terrain's samples
seed = 1

[params]                    # change one for a single build with --set tree_density=0.05
tree_density = { default = 0.02, min = 0, max = 0.2, doc = "Trees per square metre of forest" }

[assets]                    # your own models go in as: oak = { file = "oak.glb" }
pine = { parts = [
  { primitive = "cylinder", size = [0.6, 0.6, 2], color = "#5b4231" },
  { primitive = "cone", size = [4.5, 4.5, 10], offset = [0, 0, 1.5], color = "#35603a" },
] }

[nodes.ground]
type = "noise"
wavelength = 400
octaves = 5
range = [0, 130]

[nodes.land]
type = "terrain"
height = "@ground"          # "@name" is a wire from another node

[nodes.steepness]
type = "slope"
terrain = "@ground"

[nodes.woods]
type = "noise"
wavelength = 160

[nodes.seeds]
type = "scatter"
surface = "@ground"
density = "$tree_density"

[nodes.forest]
type = "filter"
points = "@seeds"
where = "@steepness < 30 and @woods > random(0.42, 0.56)"

[nodes.spaced]
type = "prune"
points = "@forest"
min_distance = 3

[nodes.varied]
type = "transform"
points = "@spaced"
yaw = [0, 360]
scale = [0.7, 1.3]

[nodes.trees]
type = "spawn"
points = "@varied"
assets = { pine = 1 }
)toml";

constexpr std::string_view kEmptyWorld = R"toml(format = 1

[world]
bounds = [0, 0, 256, 256]   # west, south, east, north, in metres
spacing = 1                 # between the terrain's samples
cell_size = 64
seed = 1
)toml";

void refuse_to_replace(const std::filesystem::path& file, std::string_view problem) {
  if (std::error_code unknown; std::filesystem::exists(std::filesystem::symlink_status(file, unknown))) {
    throw Error({utf8(file)}, std::string(problem));
  }
}

Status new_node(const NewArguments& arguments) {
  const auto is_plain = [](unsigned char letter) {
    return std::isalnum(letter) != 0 || letter == '_' || letter == '-';
  };
  if (!std::ranges::all_of(arguments.node, is_plain)) {
    throw Error(fmt::format("--node is {}; give a name of letters, digits and _", in_quotes(arguments.node)));
  }
  const std::string_view text = starting_script(arguments.form);
  const auto folder = world_file(utf8_path(arguments.world.empty() ? "." : arguments.world)).parent_path() / "scripts";
  const std::filesystem::path file = (folder / (utf8_path(arguments.node + ".lua"))).lexically_normal();
  refuse_to_replace(file, "this script already exists, and is left as it is; give another name");
  create_folder(folder / "types");
  write_file(file, text);
  write_file(folder / "types/croft.lua", script_annotations());
  print(fmt::format("Written to {}\nUse it as {} = \"{}\".\n", printable(utf8(file)),
                    arguments.form == "prefab" ? "a spawn's prefab" : "type", arguments.node));
  return Status::done;
}

Status new_command(const NewArguments& arguments) {
  if (!arguments.node.empty()) {
    return new_node(arguments);
  }
  if (arguments.world.empty()) {
    throw Error("DIR is required; name the folder to make, or see `croft new --help`");
  }
  const std::filesystem::path folder = utf8_path(arguments.world);
  const std::filesystem::path file = folder / "world.toml";
  std::error_code unknown;
  refuse_to_replace(file, "this world already exists, and is left as it is; name another folder");
  create_folder(folder);
  write_file(file, arguments.empty ? kEmptyWorld : kStarterWorld);
  if (!std::filesystem::exists(folder / ".gitignore", unknown)) {
    write_file(folder / ".gitignore", "/.croft/\n/out/\n");
  }
  print(fmt::format("Written to {}\nNext: `croft edit`, `croft render` or `croft build`, with that folder.\n",
                    printable(utf8(file))));
  return Status::done;
}

}  // namespace

void add_new(CommandLine& line) {
  auto [command, given] = add_command(line, "new", "Write a starter world, or a script for a new node", new_command);
  command.text("DIR", "", "The folder to make; with --node, the world, which is by default the current folder",
               given.world);
  command.flag("--empty", "Write only the bounds, to fill in the editor", given.empty);
  command.text("--node", "NAME", "Write scripts/NAME.lua, to start a node from", given.node).excludes("--empty");
  command
      .text("--form", "FORM", "each_point (the default), each_pair, each_sample, iterate, whole or prefab", given.form)
      .needs("--node");
}

}  // namespace croft::cli
