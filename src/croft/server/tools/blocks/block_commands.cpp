#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "croft/core/float_mode.hpp"
#include "croft/core/spelling.hpp"
#include "croft/server/tools/blocks/block_fields.hpp"
#include "croft/server/tools/blocks/block_ids.hpp"
#include "croft/server/tools/blocks/block_tools.hpp"
#include "croft/world/block_text.hpp"
#include "croft/world/blocks/block_arranging.hpp"
#include "croft/world/blocks/block_tables.hpp"
#include "croft/world/edits/names.hpp"
#include "croft/world/merging/shared_worlds.hpp"

namespace croft::server {
namespace {

std::string block_label(std::string_view verb, FoundBlocks blocks) {
  return blocks.size() == 1 ? fmt::format("{} {}", verb, in_quotes(blocks[0].block->name))
                            : fmt::format("{} {} blocks", verb, blocks.size());
}

// The same block, after a change to its file.
FoundBlock block_in(const FileView& files, const std::filesystem::path& path, const std::string& name) {
  const std::shared_ptr<const BlockFile> file = read_block_file(files, path);
  return {file, &file->named(name)};
}

std::string free_block_name(const FileView& files, const std::filesystem::path& path, std::string_view wanted) {
  const auto file = files.version(path) ? read_block_file(files, path) : nullptr;
  return free_name(wanted, [&](const std::string& name) { return file && file->find(name) != nullptr; });
}

Edited add_block_command(const Version& version, const Json& given) {
  const StandardFloatMode mode;
  const BlockIds ids(version);
  const std::filesystem::path file =
      given.contains("file") ? ids.file(given["file"].get<std::string>()) : usual_block_file(ids.world());
  const BlockShape shape = block_shape_from(given);
  const std::string wanted = merging::name_for_place(ids.world(), given.at("shape"), vec3_from(given.at("at")));
  NewBlock block{.name = free_block_name(version.files, file, wanted),
                 .parent = given.value("parent", ""),
                 .mode = block_mode_from(given.value("mode", Json("add"))),
                 .place = {vec3_from(given.at("at")), given.contains("angles") ? vec3_from(given["angles"]) : Vec3{}},
                 .solid = solid_from(shape)};
  if (!block.parent.empty()) {
    const FoundBlock parent = block_in(version.files, file, block.parent);
    block.place = place_within(parent.file->placement_of(*parent.block), block.place.map());
  }
  const FileView files = add_block(version.files, file, block);
  return {given.contains("file") ? files : with_blocks_built(WrittenWorld(version.file, files), file),
          fmt::format("Add {}", in_quotes(block.name)),
          {ids.id_of(file, block.name)}};
}

Edited move_blocks_command(const Version& version, const Json& given) {
  const std::vector<FoundBlock> blocks = BlockIds(version).blocks(given.at("blocks"));
  return {move_blocks(version.files, blocks, vec3_from(given.at("by"))), block_label("Move", blocks)};
}

Edited turn_blocks_command(const Version& version, const Json& given) {
  const std::vector<FoundBlock> blocks = BlockIds(version).blocks(given.at("blocks"));
  const Turning turning{vec3_from(given.at("pivot")), vec3_from(given.at("axis")), given.at("degrees").get<double>()};
  return {turn_blocks(version.files, blocks, turning), block_label("Turn", blocks)};
}

Edited place_block_command(const Version& version, const Json& given) {
  const FoundBlock found = BlockIds(version).block(given.at("block"));
  return {place_block(version.files, found, {vec3_from(given.at("at")), vec3_from(given.at("angles"))}),
          block_label("Place", {&found, 1})};
}

Edited reshape_block_command(const Version& version, const Json& given) {
  const FoundBlock found = BlockIds(version).block(given.at("block"));
  const FileView files = edit_solid(version.files, found, [&](const Solid& solid) {
    return reshaped_by(given, solid, found.file->placement_of(*found.block));
  });
  return {files, block_label("Reshape", {&found, 1})};
}

Edited set_block_mode_command(const Version& version, const Json& given) {
  const std::vector<FoundBlock> blocks = BlockIds(version).blocks(given.at("blocks"));
  return {set_block_modes(version.files, blocks, block_mode_from(given.at("mode"))),
          block_label("Set the mode of", blocks)};
}

Edited reorder_block_command(const Version& version, const Json& given) {
  const FoundBlock found = BlockIds(version).block(given.at("block"));
  const BlockChange change{.parent = given.at("parent").get<std::string>(), .before = given.value("before", "")};
  return {change_block(version.files, found, change), block_label("Rearrange", {&found, 1})};
}

Edited rename_block_command(const Version& version, const Json& given) {
  const BlockIds ids(version);
  const FoundBlock found = ids.block(given.at("block"));
  const auto name = given.at("name").get<std::string>();
  return {
      rename_block(ids.world(), found, name), block_label("Rename", {&found, 1}), {ids.id_of(found.file->path, name)}};
}

Edited delete_blocks_command(const Version& version, const Json& given) {
  const std::vector<FoundBlock> blocks = BlockIds(version).blocks(given.at("blocks"));
  return {delete_blocks(version.files, blocks), block_label("Delete", blocks)};
}

Edited duplicate_blocks_command(const Version& version, const Json& given) {
  const BlockIds ids(version);
  const std::vector<FoundBlock> blocks = outermost_blocks(ids.blocks(given.at("blocks")));
  Edited edited{version.files, block_label("Duplicate", blocks)};
  for (const FoundBlock& original : blocks) {
    const std::filesystem::path& path = original.file->path;
    const FoundBlock found = block_in(edited.files, path, original.block->name);
    const Vec3 step = way_within(placement_of_parent(found), vec3_from(given.at("by")));
    edited.files = array_block(edited.files, found, {.step = step});
    const FoundBlock after = block_in(edited.files, path, original.block->name);
    const std::vector<const Block*> siblings = after.file->children_of(after.block->parent);
    edited.made.push_back(ids.id_of(path, std::ranges::find(siblings, after.block)[1]->name));
  }
  return edited;
}

Edited group_blocks_command(const Version& version, const Json& given) {
  const BlockIds ids(version);
  const std::vector<FoundBlock> blocks = ids.blocks(given.at("blocks"));
  const std::filesystem::path& path = blocks[0].file->path;
  const std::string name = free_block_name(version.files, path, "group");
  return {group_blocks(version.files, blocks, name), block_label("Group", blocks), {ids.id_of(path, name)}};
}

Edited ungroup_blocks_command(const Version& version, const Json& given) {
  const BlockIds ids(version);
  const std::vector<FoundBlock> blocks = outermost_blocks(ids.blocks(given.at("blocks")));
  Edited edited{version.files, block_label("Ungroup", blocks)};
  for (const auto& [file, group] : blocks) {
    edited.files = ungroup_block(edited.files, block_in(edited.files, file->path, group->name));
    for (const Block* child : file->children_of(group->name)) {
      edited.made.push_back(ids.id_of(file->path, child->name));
    }
  }
  return edited;
}

Edited paint_blocks_command(const Version& version, const Json& given) {
  const std::vector<FoundBlock> blocks = BlockIds(version).blocks(given.at("blocks"));
  const auto color =
      given.contains("color") ? std::optional(Setting::of_text(given["color"].get<std::string>())) : std::nullopt;
  Edited edited{version.files, block_label("Paint", blocks)};
  for (const auto& [file, block] : blocks) {
    edited.files = paint_block(edited.files, block_in(edited.files, file->path, block->name),
                               block_parts_from(given).faces, given.at("material").get<std::string>(), color);
  }
  return edited;
}

Edited color_material_command(const Version& version, const Json& given) {
  const auto material = given.at("material").get<std::string>();
  BlockText text(version.files, BlockIds(version).file(given.at("file").get<std::string>()));
  text.set_color(material, Setting::of_text(given.at("color").get<std::string>()));
  return {text.finish(), fmt::format("Colour {}", in_quotes(material))};
}

constexpr auto kBlockCommands = std::to_array<ToolCommand>({{"add_block", add_block_command},
                                                            {"move_blocks", move_blocks_command},
                                                            {"turn_blocks", turn_blocks_command},
                                                            {"place_block", place_block_command},
                                                            {"reshape_block", reshape_block_command},
                                                            {"set_block_mode", set_block_mode_command},
                                                            {"reorder_block", reorder_block_command},
                                                            {"rename_block", rename_block_command},
                                                            {"delete_blocks", delete_blocks_command},
                                                            {"duplicate_blocks", duplicate_blocks_command},
                                                            {"group_blocks", group_blocks_command},
                                                            {"ungroup_blocks", ungroup_blocks_command},
                                                            {"paint_blocks", paint_blocks_command},
                                                            {"color_block_material", color_material_command}});

}  // namespace

std::span<const ToolCommand> block_commands() { return kBlockCommands; }

}  // namespace croft::server
