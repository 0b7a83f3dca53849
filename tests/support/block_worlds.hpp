#pragma once

#include <fmt/core.h>

#include <string>
#include <string_view>

#include "croft/core/vectors.hpp"

namespace croft::test {

/// The table of a box in a block file, as a person might type it. `keys` are whole lines.
inline std::string box_block(std::string_view name, Vec3 size, std::string_view keys = "") {
  return fmt::format(
      "\n[blocks.{0}]\n{1}vertices = [[-{2}, -{3}, 0], [{2}, -{3}, 0], [{2}, {3}, 0], [-{2}, {3}, 0],\n"
      "            [-{2}, -{3}, {4}], [{2}, -{3}, {4}], [{2}, {3}, {4}], [-{2}, {3}, {4}]]\n"
      "faces = [[0, 3, 2, 1], [4, 5, 6, 7], [0, 1, 5, 4], [1, 2, 6, 5], [2, 3, 7, 6], [3, 0, 4, 7]]\n",
      name, keys, size.x / 2, size.y / 2, size.z);
}

/// A wall of 8 x 0.5 x 3 m at (20, 30), with a door of 1 x 2 m that is flush with both sides and the floor.
inline std::string wall_with_door(std::string_view wall_keys = "") {
  return "format = 1\n" + box_block("wall", {8, 0.5, 3}, "at = [20, 30, 0]\n" + std::string(wall_keys)) +
         box_block("door", {1, 0.5, 2}, "parent = \"wall\"\nmode = \"subtract\"\nat = [2, 0, 0]\n");
}

}  // namespace croft::test
