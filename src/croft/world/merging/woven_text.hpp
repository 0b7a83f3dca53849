#pragma once

#include "croft/world/merging/merged_values.hpp"
#include "croft/world/merging/pieces.hpp"

namespace croft::merging {

/// The merged values in the two sides' own words, with their comments and layout. Where the sides write one table in
/// different forms, it may lack some values or be no TOML.
std::string woven_text(const Three<Piece>& files, const MergedValue& root, Side preferred, std::string_view line_end);

}  // namespace croft::merging
