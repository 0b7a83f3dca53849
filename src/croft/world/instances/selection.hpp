#pragma once

#include <span>

#include "croft/world/hand_edits.hpp"

// Many instances at once, and what is done to them together.

namespace croft {

struct InstanceName {
  std::uint64_t id = 0;
  /// About where it is.
  Vec2 near;
};

/// Those that are within `radius` of there, or where their hand edits put them. They are in the order given, each once.
std::vector<FoundInstance> instances_near(World& world, std::span<const InstanceName> names, Metres radius);
/// Looks up to 256 m away. Throws an Error if one is not there, or if there are none or too many.
std::vector<FoundInstance> find_instances(World& world, std::span<const InstanceName> names);

/// Each as the rules give it, if they do.
std::vector<std::optional<FoundInstance>> all_as_generated(World& world, std::span<const FoundInstance> instances);

const std::string& spawn_of(const World& world, const FoundInstance& found);
/// Empty unless it has that attribute, as a text.
std::string text_attribute(const FoundInstance& found, std::string_view name);

struct SharedChange {
  InstanceChange each;
  /// With one, a turn and a scale also swing their places about it, in plan.
  std::optional<Vec2> about;

  /// How far it takes what is at that place.
  Vec3 move_of(Vec2 place) const;
};

/// To whole millionths, so that a file holds no noise of rounding.
double in_millionths(double number);
Vec3 in_millionths(Vec3 vector);

}  // namespace croft
