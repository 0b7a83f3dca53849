#include "croft/world/instances/block_parts.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "croft/core/paths.hpp"
#include "croft/core/text.hpp"
#include "croft/graph/toml_settings.hpp"
#include "croft/world/block_text.hpp"
#include "croft/world/edits/file_paths.hpp"
#include "croft/world/edits/names.hpp"
#include "croft/world/edits/setting_edits.hpp"
#include "croft/world/instances/selection.hpp"

namespace croft {
namespace {

bool is_within(const BlockFile& file, const Block& block, const std::set<std::string>& names) {
  return names.contains(block.name) || (!block.parent.empty() && is_within(file, file.named(block.parent), names));
}

std::set<std::string> ancestors_of(const BlockFile& file, const std::set<std::string>& names) {
  std::set<std::string> ancestors;
  for (const std::string& name : names) {
    for (const Block* block = &file.named(name); !block->parent.empty(); block = &file.named(block->parent)) {
      ancestors.insert(block->parent);
    }
  }
  return ancestors;
}

Box bounds_of_blocks(const BlockFile& file, const std::set<std::string>& names) {
  Box bounds;
  for (const Block& block : file.blocks) {
    if (block.mode == BooleanOperation::unite && is_within(file, block, names)) {
      const Affine placement = file.placement_of(block);
      std::ranges::for_each(block.solid.vertices, [&](Vec3 vertex) { bounds.include(placement.point(vertex)); });
    }
  }
  return !bounds.empty() ? bounds : throw Error("the selected blocks leave nothing; also select one that adds");
}

// A parent that is not chosen stays as a group, for the place and the material that its children have from it.
std::vector<Setting> block_tables(const BlockFile& file, const std::set<std::string>& names, Vec3 pivot,
                                  const std::filesystem::path& folder) {
  const std::set<std::string> ancestors = ancestors_of(file, names);
  std::vector<Setting> tables;
  for (const Block& block : file.blocks) {
    const bool is_chosen = is_within(file, block, names);
    if (!is_chosen && !ancestors.contains(block.name)) {
      continue;
    }
    Setting& table = tables.emplace_back(block.keys);
    std::erase_if(table.items,
                  [&](const Setting& item) { return !is_chosen && item.key != "parent" && item.key != "material"; });
    set_place(table,
              {block.parent.empty() ? in_millionths(block.place.at - pivot) : block.place.at, block.place.angles});
    if (const Setting* model = table.find("model")) {
      set_key(table, "model", Setting::of_text(rebased_path(model->text, file.path.parent_path(), folder)));
    }
  }
  return tables;
}

}  // namespace

BlockAsset blocks_as_asset(const WrittenWorld& world, const std::filesystem::path& source,
                           const std::set<std::string>& names, const std::filesystem::path& folder) {
  const std::shared_ptr<const BlockFile> file = read_block_file(world.files(), source);
  std::ranges::for_each(names, [&](const std::string& name) { file->named(name); });
  const Box bounds = bounds_of_blocks(*file, names);
  const Vec3 pivot = in_millionths(Vec3{bounds.center().x, bounds.center().y, bounds.min.z});
  const std::string name = free_name(simple_name(utf8(folder.filename()) + "_blocks"), [&](const std::string& one) {
    return world.tables().assets.find(one) != nullptr || world.files().version(folder / (utf8_path(one + ".toml")));
  });
  const std::filesystem::path path = folder / (utf8_path(name + ".toml"));
  const Setting root = parse_toml(decode_text(world.files().read(source)), utf8(source));
  const Setting* materials = root.find("materials");
  const std::string start =
      materials != nullptr ? "format = 1\n\n[materials]\n" + toml_lines(*materials) : "format = 1\n";
  BlockText text(world.files().with(path, start), path);
  text.insert(block_tables(*file, names, pivot, folder));
  const Setting asset{.items = {keyed("file", Setting::of_text(utf8(path.lexically_relative(world.folder()))))}};
  return {set_asset(WrittenWorld(world.file(), text.finish()), name, {}, asset), name, bounds, pivot};
}

}  // namespace croft
