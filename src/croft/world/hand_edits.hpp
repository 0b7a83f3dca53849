#pragma once

#include "croft/world/world.hpp"

// Commands that edit single instances. Each returns the world's files with the change, not yet saved, or throws an
// Error.

namespace croft {

struct FoundInstance {
  /// One of the world's products.
  Slot slot;
  Points point;
};

/// Looks within 256 m of `near`, and otherwise through the world's bounds. Throws an Error if it is not there.
FoundInstance find_instance(World& world, std::uint64_t id, std::optional<Vec2> near);

/// Null if the instance has no hand edit.
const Override* override_of(const World& world, std::uint64_t id);
/// Its instance as the rules give it, if they do so nearby. The slot is then the spawn's before its hand edits.
std::optional<FoundInstance> as_generated(World& world, const Override& edit);
/// What was done, as words such as "moved".
std::vector<std::string> edits_in(const Override& edit);

/// Each part adds to what has been done to the instance before.
struct InstanceChange {
  bool remove = false;
  bool pin = false;
  std::optional<Vec3> move;
  /// About the world's axes.
  std::optional<Quat> turn;
  std::optional<Vec3> scale;
  std::string asset;
};

FileView change_instance(World& world, std::uint64_t id, std::optional<Vec2> near, const InstanceChange& change);

/// Takes back all that was done to it. One that was placed by hand goes.
FileView revert_instance(const World& world, std::uint64_t id);

struct Placing {
  std::string asset;
  /// Its z is measured from the ground, if there is one.
  Pose pose;
  /// The spawn that is to give it. If it is empty, the first with no points, which is added if there is none.
  std::string spawn;
};

struct Placed {
  FileView files;
  std::uint64_t id = 0;
  std::string spawn;
};

Placed place_instance(World& world, const Placing& placing);

enum class OverrideState {
  applies,
  gone,      ///< The rules give no such instance, here or nearby.
  wandered,  ///< They give it beyond the leash.
  no_spawn,
};

std::string_view name_of(OverrideState state);

struct OverrideReport {
  const Override* edit = nullptr;
  OverrideState state = OverrideState::applies;
  /// Where it has wandered.
  Vec2 now_at;
};

/// For each override whose instance was, or is to be, in the region.
std::vector<OverrideReport> report_overrides(World& world, const Region& region);

/// Adds a warning to the evaluator's for each of those that does not apply, and for each bake or folder of paint
/// whose node is gone.
void warn_of_orphans(World& world, const Region& region);

}  // namespace croft
