#pragma once

#include "croft/world/hand_edits.hpp"

// What the commands for one instance share with those for many.

namespace croft {

constexpr int kOverrideFormat = 1;

/// Throws an Error that suggests a name, unless the world has that asset.
void check_asset(const World& world, const std::string& asset);
/// Nothing if it stands on no ground.
std::optional<Metres> height_above_ground(World& world, const FoundInstance& found);

/// A spawn's products before their hand edits.
std::vector<Slot> before_overrides(World& world, const std::string& spawn);

/// The instance's hand edit with one more change. Nothing if it is to have none, as when a placed one is deleted.
/// `generated` is the instance as the rules give it, if they do.
std::optional<Override> changed_override(World& world, const FoundInstance& found,
                                         const std::optional<FoundInstance>& generated, const InstanceChange& change);

/// Its table, with the heading.
std::string override_text(const Override& edit);
/// The one that has it, or is to.
std::filesystem::path override_file(const std::filesystem::path& world_folder, const Override& edit);

}  // namespace croft
