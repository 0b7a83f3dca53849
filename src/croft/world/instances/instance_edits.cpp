#include "croft/world/instances/instance_edits.hpp"

#include <algorithm>
#include <cmath>

#include "croft/world/edits/setting_edits.hpp"
#include "croft/world/override_batch.hpp"
#include "croft/world/override_entries.hpp"

namespace croft {

FileView change_instances(World& world, std::span<const FoundInstance> instances, const SharedChange& change) {
  if (!change.each.asset.empty()) {
    check_asset(world, change.each.asset);
  }
  OverrideBatch batch(world);
  const std::vector<std::optional<FoundInstance>> generated = all_as_generated(world, instances);
  for (std::size_t index = 0; index < instances.size(); ++index) {
    const FoundInstance& found = instances[index];
    InstanceChange own = change.each;
    own.move = change.move_of(found.point.position(0).plan());
    std::optional<Override> edit = changed_override(world, found, generated[index], own);
    if (edit) {
      edit->lift = own.move->z != 0 ? in_millionths(edit->lift) : edit->lift;
      if (edit->to && own.move->plan() != Vec2{}) {
        edit->to = Vec2{in_millionths(edit->to->x), in_millionths(edit->to->y)};
      }
    }
    batch.put(found.point.ids[0], edit && edits_in(*edit).empty() ? std::nullopt : edit);
  }
  return batch.written_to(world.settings().files);
}

FileView revert_instances(const World& world, std::span<const std::uint64_t> ids) {
  if (std::ranges::none_of(ids, [&](std::uint64_t id) { return override_of(world, id) != nullptr; })) {
    throw Error("there is no such hand edit, and so nothing to revert");
  }
  OverrideBatch batch(world);
  std::ranges::for_each(ids, [&](std::uint64_t id) { batch.put(id, std::nullopt); });
  return batch.written_to(world.settings().files);
}

std::vector<std::uint64_t> orphan_ids(World& world) {
  std::vector<std::uint64_t> ids;
  for (const OverrideReport& report : report_overrides(world, kEverywhere)) {
    if (report.state != OverrideState::applies) {
      ids.push_back(report.edit->id);
    }
  }
  return ids;
}

FileView with_asset_declared(const std::filesystem::path& world_file, const FileView& files, const std::string& asset) {
  const Setting* entry = library_assets().find(asset);
  if (entry == nullptr) {
    return files;
  }
  const WrittenWorld world(world_file, files);
  return world.tables().assets.find(asset) == nullptr ? set_asset(world, asset, {}, *entry) : files;
}

std::map<std::string, Region> regions_to_bake(World& world, std::span<const FoundInstance> instances) {
  std::map<std::string, Region> regions;
  for (const std::optional<FoundInstance>& generated : all_as_generated(world, instances)) {
    if (generated) {
      const Vec2 at = generated->point.position(0).plan();
      Region& region = regions.try_emplace(spawn_of(world, *generated), kNowhere).first->second;
      region = hull(region, {std::floor(at.x), std::floor(at.y), std::floor(at.x) + 1, std::floor(at.y) + 1});
    }
  }
  return !regions.empty() ? regions : throw Error("no rule gives these, so there is nothing to bake; select others");
}

}  // namespace croft
