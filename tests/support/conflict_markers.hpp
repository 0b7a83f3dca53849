#pragma once

#include "croft/world/merging/marked_lines.hpp"

namespace croft::test {

/// As someone would leave it who keeps one side of every conflict.
inline std::string settled(std::string_view marked, merging::Side kept) {
  std::string text;
  merging::Side side = merging::kBase;
  for (const std::string& line : merging::lines_in(marked)) {
    if (line.starts_with("<<<<<<< ")) {
      side = merging::kOurs;
    } else if (line.starts_with("=======")) {
      side = merging::kTheirs;
    } else if (line.starts_with(">>>>>>> ")) {
      side = merging::kBase;
    } else if (side == merging::kBase || side == kept) {
      text += line;
    }
  }
  return text;
}

}  // namespace croft::test
