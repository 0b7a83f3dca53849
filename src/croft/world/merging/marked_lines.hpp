#pragma once

#include <string>
#include <string_view>

#include "croft/world/merging/sequences.hpp"

namespace croft::merging {

/// Each with its line end.
Names lines_in(std::string_view text);

/// The lines that both have, and git's conflict markers round each run that differs.
std::string with_markers(std::string_view ours, std::string_view theirs);

struct MarkedLines {
  std::string text;
  bool is_clean = true;
};

/// A merge by lines. Changes that overlap or touch are kept between markers.
MarkedLines marked_lines(const Three<std::string>& texts);

/// The line of the first marker, from 1.
int first_marker_line(std::string_view text);

}  // namespace croft::merging
