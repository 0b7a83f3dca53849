#include "croft/world/blocks/block_tables.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "croft/algorithms/blocks/solid_edits.hpp"
#include "croft/core/maths.hpp"
#include "croft/core/spelling.hpp"

namespace croft {

Vec3 tidy_angles(Vec3 degrees) {
  for (double* angle : {&degrees.x, &degrees.y, &degrees.z}) {
    constexpr double kParts = 1e9;
    const double parts = std::round(std::fmod(*angle, 360) * kParts);
    *angle = (parts - 360 * kParts * std::ceil(parts / (360 * kParts) - 0.5)) / kParts + 0.0;
  }
  return degrees;
}

Vec3 degrees_of(const Affine& turn) {
  const auto& [x, y, z, shift] = turn;
  // With X upright, roll and yaw are about one line.
  const bool is_upright = length(x.plan()) < 1e-9;
  const Vec3 radians{is_upright ? 0 : maths::atan2(y.z, z.z), maths::atan2(-x.z, length(x.plan())),
                     is_upright ? maths::atan2(-y.x, y.y) : maths::atan2(x.y, x.x)};
  return radians * kDegreesPerRadian;
}

BlockPlace place_within(const Affine& parent, const Affine& world) {
  const auto seen = [&](Vec3 way) { return way_within(parent, way); };
  return {to_micrometres(seen(world.shift - parent.shift)),
          tidy_angles(degrees_of({seen(world.x), seen(world.y), seen(world.z)}))};
}

std::vector<const Block*> family_of(const FoundBlock& found) {
  std::vector<const Block*> family{found.block};
  for (std::size_t at = 0; at < family.size(); ++at) {
    std::ranges::copy(found.file->children_of(family[at]->name), std::back_inserter(family));
  }
  std::ranges::sort(family.begin() + 1, family.end(), {},
                    [&](const Block* one) { return one - found.file->blocks.data(); });
  return family;
}

void check_name_is_free(const BlockFile& file, const std::string& name) {
  if (const Block* taken = file.find(name)) {
    throw Error(taken->keys.where, fmt::format("there is a block {} already; choose another name", in_quotes(name)));
  }
}

std::optional<Setting> text_if_any(std::string_view text) {
  return text.empty() ? std::nullopt : std::optional(Setting::of_text(std::string(text)));
}

std::optional<Setting> mode_setting(BooleanOperation mode) {
  return text_if_any(mode == BooleanOperation::unite ? "" : kBlockModes.at(static_cast<std::size_t>(mode)));
}

Affine placement_of_parent(const FoundBlock& found) {
  return found.block->parent.empty() ? Affine{} : found.file->placement_of(found.file->named(found.block->parent));
}

}  // namespace croft
