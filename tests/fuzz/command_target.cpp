#include <nlohmann/json.hpp>
#include <sstream>

#include "croft/server/guards.hpp"
#include "croft/server/tools/toolset.hpp"
#include "fuzz/targets.hpp"

namespace croft::test {
namespace {

constexpr std::string_view kEditedWorld = R"(format = 1
[world]
bounds = [0, 0, 16, 16]
spacing = 4

[params]
p = { default = 0.05 }  # A comment.

[assets]
a = { primitive = "box" }

[nodes]
ground = { type = "formula", value = "x / 4" }
land = { type = "terrain", height = "@ground" }
seeds = { type = "scatter", surface = "@ground", density = "$p" }

[nodes.trees]
type = "spawn"
points = "@seeds"
assets = "a"
)";

// A command on each line. Nothing is saved.
void fuzz_commands(std::string_view bytes) {
  server::Version version{.file = fuzz_folder() / "world.toml",
                          .files = view_with("world.toml", kEditedWorld),
                          .options = {.evaluation = {.threads = 1}}};
  std::istringstream lines{std::string(bytes)};
  for (std::string line; std::getline(lines, line);) {
    try {
      const server::Json command = server::parse_request(line);
      const server::ToolCommand* tool = server::find_tool_command(command.at("do").get<std::string>());
      version.files = (tool != nullptr ? tool->apply(version, command)
                                       : server::apply_command(version.file, version.files, command))
                          .files;
    } catch (const nlohmann::json::exception& wrong) {
      throw Error(wrong.what());
    }
  }
}

std::vector<std::string> command_seeds() {
  const std::string block = R"({"do":"add_block","shape":"cylinder","sides":5,"size":[2,2,2],"at":[1,1,0]})"
                            "\n";
  const std::string curve = R"({"do":"draw_curve","through":[[0,0,0],[4,1,0],[8,8,1]],"closed":false})"
                            "\n";
  const std::string walls =
      R"({"do":"draw_walls","through":[[0,0,0],[6,0,0],[6,6,0]],"closed":true,"thickness":0.2,"height":3,"roof":true})"
      "\n";
  return {
      R"({"do":"add_node","graph":"","type":"filter","name":"f","at":[1,2],"from":{"node":"seeds","output":"points"}}
{"do":"set","graph":"","node":"f","key":["where"],"value":"x < 3"}
{"do":"set","graph":"","node":"trees","key":["assets"],"toml":"{ a = 2 }"})",
      R"({"do":"rename_node","graph":"","node":"ground","name":"hill"}
{"do":"set_note","graph":"","node":"trees","note":"A\nnote"})",
      R"({"do":"disconnect","graph":"","wires":[{"from":"ground","output":"raster","to":{"node":"seeds","key":"surface"}}]}
{"do":"delete_nodes","graph":"","nodes":["land"]})",
      R"({"do":"connect","graph":"","from":"seeds","output":"points","to":{"node":"trees","key":"points"},"add":true}
{"do":"bypass","graph":"","nodes":["land"],"on":false})",
      R"({"do":"collapse","graph":"","nodes":["seeds","trees"],"name":"wood"})",
      R"({"do":"paste","graph":"","text":"[nodes.n]\ntype = \"noise\"\nwavelength = 9","at":[0,0]}
{"do":"expose","graph":"","node":"n","key":"wavelength","name":"w"})",
      R"({"do":"set_parameter","graph":"","name":"q","key":"default","value":[1,2]}
{"do":"delete_parameter","graph":"","name":"q"})",
      R"({"do":"move_nodes","graph":"","positions":[{"node":"land","at":[3,4]}]}
{"do":"set_comment","graph":"","text":"t","at":[0,0],"size":[90,90]})",
      R"({"do":"set_world","key":"seed","value":3}
{"do":"set_asset","name":"a","key":["size"],"value":2}
{"do":"set_material","name":"m","key":["color"],"value":"#123"})",
      R"({"do":"prepare_sculpt"}
{"do":"add_layer","kind":"plants","name":"l","assets":["a"]}
{"do":"rename_layer","layer":"l","name":"k"}
{"do":"delete_layer","layer":"k"})",
      R"({"do":"place_instance","asset":"a","at":[3,3,1],"yaw":20})",
      R"({"do":"drop","type":"forest","at":[8,8,0],"radius":4})",
      curve + R"({"do":"insert_curve_point","curve":"curve","index":1,"at":[1,2,3]}
{"do":"move_curve","curve":"curve","by":[1,1]}
{"do":"delete_curve_point","curve":"curve","index":0})",
      curve + R"({"do":"set_curve_point","curve":"curve","index":1,"key":"width","value":2}
{"do":"set_curve_kind","curve":"curve","kind":"road"}
{"do":"rename_curve","curve":"curve","name":"c"})",
      block + R"({"do":"reshape_block","block":"blocks/main.toml/cylinder","faces":[0],"edit":"extrude","amount":0.5}
{"do":"turn_blocks","blocks":["blocks/main.toml/cylinder"],"pivot":[0,0,0],"axis":[0,0,1],"degrees":30})",
      block + R"({"do":"reshape_block","block":"blocks/main.toml/cylinder","edges":[[0,1]],"edit":"bevel","amount":0.1}
{"do":"reshape_block","block":"blocks/main.toml/cylinder","edit":"slice","through":[1,1,1],"normal":[0,0,1],"keep":"front"})",
      block + R"({"do":"duplicate_blocks","blocks":["blocks/main.toml/cylinder"],"by":[1,0,0]}
{"do":"paint_blocks","blocks":["blocks/main.toml/cylinder"],"faces":[1],"material":"m","color":"#123456"}
{"do":"group_blocks","blocks":["blocks/main.toml/cylinder"]})",
      walls + R"({"do":"set_opening","building":"house","at":[3,0],"kind":"door","width":1,"storey":0}
{"do":"delete_opening","building":"house","index":0})",
      walls + R"({"do":"move_corners","building":"house","moves":[{"from":[6,6],"to":[7,7]}]}
{"do":"delete_wall","building":"house","from":[0,0],"to":[6,0]})"};
}

}  // namespace

FuzzTarget command_target() { return {"commands", fuzz_commands, command_seeds}; }

}  // namespace croft::test
