#include "croft/world/blocks/block_arranging.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "croft/core/float_mode.hpp"
#include "croft/core/maths.hpp"
#include "croft/core/spelling.hpp"
#include "croft/world/block_text.hpp"
#include "croft/world/blocks/block_tables.hpp"

namespace croft {
namespace {

// Each file is opened and checked once, however many of its blocks change.
FileView in_each_file(FileView files, FoundBlocks blocks,
                      const std::function<void(BlockText&, const FoundBlock&)>& change) {
  const StandardFloatMode mode;
  std::map<std::filesystem::path, std::vector<FoundBlock>> by_file;
  std::ranges::for_each(blocks, [&](const FoundBlock& found) { by_file[found.file->path].push_back(found); });
  for (const auto& [path, some] : by_file) {
    BlockText text(files, path);
    std::ranges::for_each(some, [&](const FoundBlock& found) { change(text, found); });
    files = text.finish();
  }
  return files;
}

FileView with_places(const FileView& files, FoundBlocks blocks,
                     const std::function<BlockPlace(const FoundBlock&)>& place_of) {
  return in_each_file(files, outermost_blocks(blocks), [&](BlockText& text, const FoundBlock& found) {
    const BlockPlace place = place_of(found);
    Setting table = found.block->keys;
    set_place(table, {to_micrometres(place.at), tidy_angles(place.angles)});
    text.change(found.block->keys, table);
  });
}

// The middle of the bottom of their bounds, in their parent's axes.
Vec3 foot_of(FoundBlocks siblings) {
  Box box;
  for (const FoundBlock& found : siblings) {
    box.include(found.block->place.at);
    const Affine map = found.block->place.map();
    std::ranges::for_each(found.block->solid.vertices, [&](Vec3 vertex) { box.include(map.point(vertex)); });
  }
  return to_micrometres({box.center().x, box.center().y, box.min.z});
}

}  // namespace

FileView edit_solid(const FileView& files, const FoundBlock& found, const std::function<Solid(const Solid&)>& edit) {
  const StandardFloatMode mode;
  const Solid& solid = own_solid(found);
  Solid edited;
  try {
    edited = edit(solid);
  } catch (const Error& error) {
    throw Error(found.block->keys.where, fmt::format("block {}: {}", in_quotes(found.block->name), error.what()));
  }
  return reshape_block(files, found, edited);
}

std::vector<FoundBlock> outermost_blocks(FoundBlocks blocks) {
  const auto key_of = [](const FoundBlock& found) {
    return std::pair(found.file->path, found.block - found.file->blocks.data());
  };
  std::set<std::pair<std::filesystem::path, std::string>> chosen;
  std::ranges::for_each(blocks, [&](const FoundBlock& found) { chosen.emplace(found.file->path, found.block->name); });
  std::vector<FoundBlock> outermost;
  for (const FoundBlock& found : blocks) {
    const Block* above = found.block;
    while (!above->parent.empty() && !chosen.contains({found.file->path, above->parent})) {
      above = &found.file->named(above->parent);
    }
    if (above->parent.empty()) {
      outermost.push_back(found);
    }
  }
  std::ranges::sort(outermost, {}, key_of);
  outermost.erase(std::ranges::unique(outermost, {}, key_of).begin(), outermost.end());
  return outermost;
}

FileView move_blocks(const FileView& files, FoundBlocks blocks, Vec3 by) {
  return with_places(files, blocks, [&](const FoundBlock& found) {
    return BlockPlace{found.block->place.at + way_within(placement_of_parent(found), by), found.block->place.angles};
  });
}

FileView turn_blocks(const FileView& files, FoundBlocks blocks, const Turning& turning) {
  if (!(length(turning.axis) > 0)) {
    throw Error("a turn needs an axis; give one such as [0, 0, 1]");
  }
  return with_places(files, blocks, [&](const FoundBlock& found) {
    const auto [sin, cos] = maths::sin_cos_degrees(turning.degrees / 2);
    const Vec3 part = turning.axis * (sin / length(turning.axis));
    Affine placement = found.file->placement_of(*found.block);
    placement.shift = placement.shift - turning.pivot;
    return place_within(placement_of_parent(found),
                        Affine::from(turning.pivot, {part.x, part.y, part.z, cos}, {1, 1, 1}) * placement);
  });
}

FileView place_block(const FileView& files, const FoundBlock& found, const BlockPlace& place) {
  return with_places(files, {&found, 1}, [&](const FoundBlock& /*found*/) { return place; });
}

FileView set_block_modes(const FileView& files, FoundBlocks blocks, BooleanOperation mode) {
  return in_each_file(files, blocks, [&](BlockText& text, const FoundBlock& found) {
    if (Setting table = found.block->keys; found.block->mode != mode) {
      set_key(table, "mode", mode_setting(mode));
      text.change(found.block->keys, table);
    }
  });
}

FileView delete_blocks(const FileView& files, FoundBlocks blocks) {
  return in_each_file(files, outermost_blocks(blocks), [](BlockText& text, const FoundBlock& found) {
    std::ranges::for_each(family_of(found), [&](const Block* block) { text.remove(block->name); });
  });
}

FileView group_blocks(const FileView& files, FoundBlocks blocks, const std::string& name) {
  const StandardFloatMode mode;
  const std::vector<FoundBlock> members = outermost_blocks(blocks);
  const FoundBlock& first = members.at(0);
  for (const FoundBlock& found : members) {
    if (found.file->path != first.file->path || found.block->parent != first.block->parent) {
      throw Error(fmt::format("{} and {} are not side by side; group blocks that have one file and one parent",
                              in_quotes(first.block->name), in_quotes(found.block->name)));
    }
  }
  check_name_is_free(*first.file, name);
  const bool cuts = std::ranges::all_of(
      members, [](const FoundBlock& found) { return found.block->mode == BooleanOperation::subtract; });
  const Vec3 foot = foot_of(members);
  Setting group{.key = name};
  set_key(group, "parent", text_if_any(first.block->parent));
  set_key(group, "mode", mode_setting(cuts ? BooleanOperation::subtract : BooleanOperation::unite));
  set_place(group, {.at = foot});
  BlockText text(files, first.file->path);
  for (const FoundBlock& found : members) {
    Setting table = found.block->keys;
    set_key(table, "parent", Setting::of_text(name));
    set_place(table, {to_micrometres(found.block->place.at - foot), found.block->place.angles});
    if (cuts) {
      set_key(table, "mode", std::nullopt);
    }
    text.change(found.block->keys, table);
  }
  text.insert({&group, 1}, first.block->name);
  return text.finish();
}

FileView ungroup_block(const FileView& files, const FoundBlock& found) {
  const StandardFloatMode mode;
  const Block& group = *found.block;
  const std::vector<const Block*> children = found.file->children_of(group.name);
  const bool all_add =
      std::ranges::all_of(children, [](const Block* one) { return one->mode == BooleanOperation::unite; });
  if (!group.is_group()) {
    throw Error(group.keys.where, fmt::format("{} is no group; choose one that is", in_quotes(group.name)));
  }
  if (group.mode == BooleanOperation::intersect || (group.mode == BooleanOperation::subtract && !all_add)) {
    throw Error(group.keys.where,
                fmt::format("the blocks of {} only make its cut together; make it add first", in_quotes(group.name)));
  }
  BlockText text(files, found.file->path);
  std::vector<std::string> names;
  for (const Block* child : children) {
    Setting table = child->keys;
    set_key(table, "parent", text_if_any(group.parent));
    set_place(table, place_within({}, group.place.map() * child->place.map()));
    if (group.mode == BooleanOperation::subtract) {
      set_key(table, "mode", mode_setting(group.mode));
    }
    if (const Setting* material = group.keys.find("material");
        material != nullptr && table.find("material") == nullptr) {
      set_key(table, "material", *material);
    }
    text.change(child->keys, table);
    names.push_back(child->name);
  }
  text.move(names, group.name);
  text.remove(group.name);
  return text.finish();
}

}  // namespace croft
