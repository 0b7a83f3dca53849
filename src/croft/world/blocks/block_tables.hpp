#pragma once

#include <optional>

#include "croft/graph/block_file.hpp"

// What the edits of blocks share in working out a block's table.

namespace croft {

/// Above -180 and up to 180, in whole billionths, so that turns never drift.
Vec3 tidy_angles(Vec3 degrees);
/// About X, then Y, then Z. It must not scale.
Vec3 degrees_of(const Affine& turn);

// A direction and a placement as seen from `parent`. Neither may scale.
inline Vec3 way_within(const Affine& parent, Vec3 way) {
  return {dot(way, parent.x), dot(way, parent.y), dot(way, parent.z)};
}
BlockPlace place_within(const Affine& parent, const Affine& world);

/// The axes that its place is written in.
Affine placement_of_parent(const FoundBlock& found);

/// The block, and then all that are in it, in the order written.
std::vector<const Block*> family_of(const FoundBlock& found);

void check_name_is_free(const BlockFile& file, const std::string& name);

// These give nothing for what goes without saying.
std::optional<Setting> text_if_any(std::string_view text);
std::optional<Setting> mode_setting(BooleanOperation mode);

}  // namespace croft
