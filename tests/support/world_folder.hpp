#pragma once

#include <gmock/gmock.h>

#include <map>

#include "croft/core/files.hpp"
#include "support/croft_process.hpp"

namespace croft::test {

/// A world of 256 m by 256 m with terrain, trees beside a road, towers and grass, for the real `croft` to work on.
class WorldFolder : public ScratchFolder {
 public:
  WorldFolder() { write("world.toml", kWorld); }

  void write(const std::string& name, std::string_view bytes) const {
    create_folder((*this / name).parent_path());
    write_file(*this / name, bytes);
  }
  std::string read(const std::string& name) const { return read_file(*this / name); }
  void replace(std::string_view old_text, std::string_view new_text, const std::string& name = "world.toml") const {
    std::string text = read(name);
    write(name, text.replace(text.find(old_text), old_text.size(), new_text));
  }

  Ending run(std::vector<std::string> words) const { return CroftProcess(path(), std::move(words)).wait(); }
  /// Its output, if it ends well.
  std::string output_of(std::vector<std::string> words) const {
    const Ending ending = run(std::move(words));
    EXPECT_EQ(ending.status, 0) << ending.errors;
    return ending.output;
  }

  /// The bytes of every file under a folder.
  std::map<std::string, std::string> files_under(const std::string& folder) const {
    std::map<std::string, std::string> files;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(*this / folder)) {
      if (entry.is_regular_file()) {
        files[entry.path().lexically_relative(*this / folder)] = read_file(entry);
      }
    }
    return files;
  }

  static constexpr std::string_view kWorld = R"toml(format = 1
[world]
bounds = [0, 0, 256, 256]
spacing = 2
cell_size = 64
[params]
lift = 0
amount = 0.02
[materials]
grass = { color = "#587a36" }
rock = { color = "#888" }
[assets]
pine = { primitive = "cone", size = [2, 2, 6], lods = [{ distance = 40, triangles = 0.3 }] }
oak = { primitive = "sphere", size = 4, properties = { timber = 3 } }
tuft = { primitive = "pyramid", size = 0.3, collider = "none", cull_distance = 20 }
[nodes]
hills = { type = "formula", value = "$lift + 0.1 * x + 3 * sin(y / 20)" }
ground = { type = "sculpt", base = "@hills" }
land = { type = "terrain", height = "@ground", materials = { grass = 1, rock = "x > 200" } }
road = { type = "curve", through = [[10, 20], [40, 24], [70, 20]], width = 4 }
seeds = { type = "scatter", surface = "@ground", density = "$amount" }
clear = { type = "difference", points = "@seeds", volumes = "@road", margin = 2 }
sunk = { type = "transform", points = "@clear", offset = [0, 0, -0.3], yaw = [0, 360] }
trees = { type = "spawn", points = "@sunk", assets = "pine" }
sites = { type = "scatter", surface = "@ground", pattern = "grid", spacing = 100 }
towers = { type = "spawn", points = "@sites", assets = "oak", cell_size = 256 }
blades = { type = "scatter", surface = "@ground", density = 0.05 }
grass = { type = "spawn", points = "@blades", assets = "tuft", cell_size = 32 }
hut = { type = "box", center = [100, 100, 12], size = 6 }
huts = { type = "output_mesh", meshes = "@hut" }
)toml";
};

}  // namespace croft::test
