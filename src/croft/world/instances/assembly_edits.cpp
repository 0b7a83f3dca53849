#include "croft/world/instances/assembly_edits.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "croft/core/paths.hpp"
#include "croft/core/spelling.hpp"
#include "croft/core/text.hpp"
#include "croft/world/edits/names.hpp"
#include "croft/world/instances/block_parts.hpp"
#include "croft/world/instances/part_text.hpp"
#include "croft/world/override_batch.hpp"
#include "croft/world/override_entries.hpp"

namespace croft {
namespace {

// Where an assembly's origin is in the world.
struct CopyFrame {
  Vec3 origin;
  Quat rotation;
  double scale = 1;

  Vec3 direction_within(Vec3 way) const { return rotate(inverse(rotation), way) * (1 / scale); }
  Pose within(const Pose& pose) const {
    return {direction_within(pose.position - origin), inverse(rotation) * pose.rotation, pose.scale * (1 / scale)};
  }
};

// From where the rules put one part, so it holds however the copy was made.
CopyFrame frame_of_copy(World& world, const FoundInstance& found, const WrittenPart& part) {
  const Pose pose = pose_of(all_as_generated(world, {&found, 1})[0].value_or(found).point, 0);
  const Quat rotation = pose.rotation * inverse(part.pose.rotation);
  const bool has_size = length(pose.scale) > 0 && length(part.pose.scale) > 0;
  const double scale = has_size ? length(pose.scale) / length(part.pose.scale) : 1;
  return {pose.position - rotate(rotation, part.pose.position * scale), rotation, scale};
}

// Parts where they are in the world, until a frame is chosen.
class Gathering {
 public:
  Gathering(World& world, PartFile file) : world_(world), files_(world.settings().files), file_(std::move(file)) {
    std::ranges::for_each(file_.parts, [&](const WrittenPart& part) { names_.insert(part.name); });
    file_.parts.clear();
  }

  /// `known` is the part that it has been.
  void add(const FoundInstance& found, const AssemblyContents& contents, const WrittenPart* known) {
    WrittenPart part =
        known != nullptr ? *known : WrittenPart{.name = new_name(text_attribute(found, kAssetAttribute))};
    part.asset = text_attribute(found, kAssetAttribute);
    part.pose = pose_of(found.point, 0);
    if (const auto tags = contents.tags.find(found.point.ids[0]); tags != contents.tags.end()) {
      part.tags = tags->second;
    }
    bounds_.include(part.pose.position);
    heights_.push_back(file_.follows_ground ? height_above_ground(world_, found) : std::nullopt);
    file_.parts.push_back(std::move(part));
  }

  void add_blocks(const AssemblyContents& contents) {
    for (const auto& [source, names] : contents.blocks) {
      const BlockAsset asset = blocks_as_asset(WrittenWorld(utf8_path(world_.settings().file), files_), source, names,
                                               file_.path.parent_path() / file_.path.stem());
      files_ = asset.files;
      bounds_.include(asset.bounds.min);
      bounds_.include(asset.bounds.max);
      heights_.emplace_back();
      file_.parts.push_back({new_name(utf8(source.stem())), asset.name, {asset.pivot}, contents.block_tags});
    }
  }

  CopyFrame frame_for(const AssemblyContents& contents) const {
    return {contents.pivot.value_or(Vec3{bounds_.center().x, bounds_.center().y, bounds_.min.z})};
  }

  FileView written_in(const CopyFrame& frame) const {
    PartFile file = file_;
    for (std::size_t index = 0; index < file.parts.size(); ++index) {
      Pose& pose = file.parts[index].pose;
      pose = frame.within(pose);
      pose.position.z = heights_[index].value_or(pose.position.z);
    }
    return with_parts(files_, file);
  }

 private:
  // Never that of a part that has gone, whose hand edits would pass to it.
  std::string new_name(const std::string& wanted) {
    const auto is_taken = [&](const std::string& name) { return names_.contains(name); };
    return *names_.insert(free_name(simple_name(wanted), is_taken)).first;
  }

  World& world_;
  FileView files_;
  PartFile file_;
  std::vector<std::optional<Metres>> heights_;
  std::set<std::string> names_;
  Box bounds_;
};

void change_part(WrittenPart& part, const CopyFrame& frame, Vec3 move, const InstanceChange& change) {
  Pose& pose = part.pose;
  pose.position = pose.position + frame.direction_within(move);
  pose.rotation = normalized(inverse(frame.rotation) * change.turn.value_or(Quat()) * frame.rotation * pose.rotation);
  pose.scale = pose.scale * change.scale.value_or(Vec3{1, 1, 1});
  part.asset = change.asset.empty() ? part.asset : change.asset;
}

}  // namespace

FileView save_assembly(World& world, const std::string& name, const AssemblyContents& contents, bool follows_ground) {
  const std::filesystem::path path = assembly_path(utf8_path(world.settings().file), name);
  // Some file systems do not tell letter cases apart.
  for (const std::filesystem::path& other : world.settings().files.list(path.parent_path(), ".toml")) {
    if (in_lower_case(utf8(other.stem())) == in_lower_case(name)) {
      throw Error(fmt::format("there is an assembly {} already; choose another name, or replace its parts",
                              in_quotes(utf8(other.stem()))));
    }
  }
  Gathering parts(world, {path, follows_ground});
  std::ranges::for_each(contents.instances, [&](const FoundInstance& found) { parts.add(found, contents, nullptr); });
  parts.add_blocks(contents);
  return parts.written_in(parts.frame_for(contents));
}

FileView replace_assembly(World& world, const std::string& name, const AssemblyContents& contents) {
  const PartFile before = read_saved_assembly(utf8_path(world.settings().file), world.settings().files, name);
  const auto is_part = [&](const FoundInstance& found) {
    return text_attribute(found, kAssemblyAttribute) == name &&
           std::ranges::count(before.parts, text_attribute(found, kPartAttribute), &WrittenPart::name) > 0;
  };
  const auto part_of = [&](const FoundInstance& found) { return &before.named(text_attribute(found, kPartAttribute)); };
  const auto model = std::ranges::find_if(contents.instances, is_part);
  const bool has_model = model != contents.instances.end() && !contents.pivot;
  Gathering parts(world, before);
  OverrideBatch absorbed(world);
  for (const FoundInstance& found : contents.instances) {
    const bool is_own = is_part(found) && found.point.parents[0] == model->point.parents[0];
    parts.add(found, contents, is_own ? part_of(found) : nullptr);
    if (has_model && (is_own || !is_part(found))) {
      const std::optional<FoundInstance> generated = all_as_generated(world, {&found, 1})[0];
      absorbed.put(found.point.ids[0],
                   is_own ? std::nullopt : changed_override(world, found, generated, {.remove = true}));
    }
  }
  parts.add_blocks(contents);
  return absorbed.written_to(
      parts.written_in(has_model ? frame_of_copy(world, *model, *part_of(*model)) : parts.frame_for(contents)));
}

FileView change_parts(World& world, std::span<const FoundInstance> instances, const SharedChange& change) {
  if (!change.each.asset.empty()) {
    check_asset(world, change.each.asset);
  }
  // Of a part that is selected in several copies, the first counts.
  std::map<std::string, std::map<std::string, const FoundInstance*>> chosen;
  for (const FoundInstance& found : instances) {
    const std::string assembly = text_attribute(found, kAssemblyAttribute);
    if (assembly.empty()) {
      throw Error(fmt::format("instance {} is no part of an assembly; leave it out", id_text(found.point.ids[0])));
    }
    chosen[assembly].emplace(text_attribute(found, kPartAttribute), &found);
  }
  FileView files = world.settings().files;
  for (const auto& assembly : chosen) {
    const std::map<std::string, const FoundInstance*>& parts = assembly.second;
    PartFile file = read_saved_assembly(utf8_path(world.settings().file), files, assembly.first);
    std::ranges::for_each(parts, [&](const auto& part) { file.named(part.first); });
    for (WrittenPart& part : file.parts) {
      if (const auto found = parts.find(part.name); found != parts.end()) {
        const Vec3 move = change.move_of(found->second->point.position(0).plan());
        change_part(part, frame_of_copy(world, *found->second, part), move, change.each);
      }
    }
    std::erase_if(file.parts, [&](const WrittenPart& part) { return change.each.remove && parts.contains(part.name); });
    files = with_parts(files, file);
  }
  return files;
}

FileView tag_part(const std::filesystem::path& world_file, const FileView& files, const std::string& assembly,
                  const std::string& part, const std::vector<std::string>& tags) {
  PartFile file = read_saved_assembly(world_file, files, assembly);
  std::ranges::find(file.parts, file.named(part).name, &WrittenPart::name)->tags = tags;
  return with_parts(files, file);
}

}  // namespace croft
