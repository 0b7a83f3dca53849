#pragma once

#include <optional>
#include <string>
#include <vector>

#include "croft/algorithms/raster/brush.hpp"
#include "croft/output/picture/picture.hpp"
#include "croft/world/world.hpp"

namespace croft::cli {

/// The exit status of the process.
enum class Status { done = 0, differs = 1, bad_input = 2, bug = 3 };

/// What the command line says. Each command reads the part that it offers.
struct Arguments {
  Status (*command)(const Arguments&) = nullptr;
  std::string world;
  WorldOptions options;
  std::optional<Region> region;
  std::string output;
  std::vector<std::string> formats{"glb"};
  std::string node;
  std::string material;
  std::optional<Range> range;
  PictureOptions picture;
  Brush brush;
  bool json = false;
  bool csv = false;
  bool markdown = false;
  bool quiet = false;

  Region region_in(const World& opened) const { return region.value_or(opened.settings().bounds); }
};

/// Nothing if it asked for help or the version, which has then been printed. Throws an Error if it makes no sense.
std::optional<Arguments> parse_arguments(int count, const char* const* words);

Status build_command(const Arguments& arguments);
Status check_command(const Arguments& arguments);
Status inspect_command(const Arguments& arguments);
Status layers_command(const Arguments& arguments);
Status new_command(const Arguments& arguments);
Status nodes_command(const Arguments& arguments);
Status paint_command(const Arguments& arguments);
Status render_command(const Arguments& arguments);
Status verify_command(const Arguments& arguments);

}  // namespace croft::cli
