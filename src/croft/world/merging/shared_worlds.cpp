#include "croft/world/merging/shared_worlds.hpp"

#include <fmt/core.h>

#include <cmath>

#include "croft/world/merging/git_setup.hpp"

namespace croft::merging {

bool is_shared_world(const FileView& files, const std::filesystem::path& world_folder) {
  const std::filesystem::path file = world_folder / kAttributesFile;
  return files.version(file) && names_the_driver(files.read(file));
}

std::string name_for_place(const WrittenWorld& world, const std::string& wanted, Vec3 at) {
  if (!is_shared_world(world.files(), world.folder())) {
    return wanted;
  }
  const double x = std::round(at.x);
  const double y = std::round(at.y);
  return fmt::format("{}_{:.0f}{}{:.0f}{}", wanted, std::abs(x), x < 0 ? 'w' : 'e', std::abs(y), y < 0 ? 's' : 'n');
}

}  // namespace croft::merging
