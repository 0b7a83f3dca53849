#include "croft/world/block_edits.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "croft/algorithms/blocks/face_filling.hpp"
#include "croft/algorithms/blocks/solid_measures.hpp"
#include "croft/core/float_mode.hpp"
#include "croft/core/spelling.hpp"
#include "croft/graph/block_models.hpp"
#include "croft/world/block_text.hpp"
#include "croft/world/blocks/block_tables.hpp"

namespace croft {
namespace {

std::vector<Setting> tables_of(const std::vector<const Block*>& blocks) {
  std::vector<Setting> tables(blocks.size());
  std::ranges::transform(blocks, tables.begin(), &Block::keys);
  return tables;
}

// Gathers copies of a block's family under names that are free.
class BlockCopies {
 public:
  explicit BlockCopies(const FoundBlock& found) : found_(found) {
    std::ranges::for_each(found.file->blocks, [&](const Block& block) { taken_.insert(block.name); });
  }

  void add(std::vector<Setting> family, const std::string& first_name = "") {
    std::map<std::string, std::string> names;
    for (Setting& table : family) {
      const std::string name = names.empty() && !first_name.empty() ? first_name : free_name(table.key);
      taken_.insert(name);
      names[std::exchange(table.key, name)] = name;
    }
    for (Setting& table : std::span(family).subspan(1)) {
      set_key(table, "parent", Setting::of_text(names.at(table.find("parent")->text)));
    }
    std::ranges::move(family, std::back_inserter(tables_));
  }

  /// They act before the block's next sibling.
  FileView inserted(const FileView& files) const {
    const std::vector<const Block*> siblings = found_.file->children_of(found_.block->parent);
    const auto next = std::ranges::find(siblings, found_.block) + 1;
    BlockText text(files, found_.file->path);
    text.insert(tables_, next != siblings.end() ? (*next)->name : "");
    return text.finish();
  }

 private:
  std::string free_name(const std::string& original) const {
    for (int number = 2;; ++number) {
      if (std::string name = fmt::format("{}_{}", original, number); !taken_.contains(name)) {
        return name;
      }
    }
  }

  const FoundBlock& found_;
  std::set<std::string> taken_;
  std::vector<Setting> tables_;
};

// A bent face stands for triangles, and the mirror image of its outline may stand for others. Then it is cut first.
Solid mirror_image(const Solid& solid, Vec3 signs) {
  const Affine mirror = Affine::from({}, {}, signs);
  Solid image = transformed(solid, mirror);
  for (std::size_t face = 0; face < solid.faces.size(); ++face) {
    const auto cuts_in = [&](const Solid& whole) {
      std::vector<std::uint32_t> corners;
      fill_face(whole, whole.faces[face], corners);
      std::ranges::sort(corners);
      return corners;
    };
    if (!is_flat(solid, solid.faces[face]) && cuts_in(solid) != cuts_in(image)) {
      return transformed(with_flat_faces(solid), mirror);
    }
  }
  return image;
}

FileView with_place(const FileView& files, const FoundBlock& found, const BlockPlace& place) {
  Setting table = found.block->keys;
  set_place(table, place);
  return with_block_table(files, found, table);
}

}  // namespace

Setting table_of_new_block(const NewBlock& block) {
  Setting table{.key = block.name};
  set_key(table, "parent", text_if_any(block.parent));
  set_key(table, "mode", mode_setting(block.mode));
  set_place(table, {to_micrometres(block.place.at), tidy_angles(block.place.angles)});
  set_key(table, "material", text_if_any(block.material));
  if (Solid solid = block.solid; !solid.faces.empty()) {
    std::ranges::transform(solid.vertices, solid.vertices.begin(), to_micrometres);
    set_solid(table, solid);
  }
  return table;
}

FileView add_block(const FileView& files, const std::filesystem::path& file, const NewBlock& block) {
  const StandardFloatMode mode;
  if (files.version(file)) {
    check_name_is_free(*read_block_file(files, file), block.name);
  }
  const Setting table = table_of_new_block(block);
  BlockText text(files, file);
  text.insert({&table, 1});
  return text.finish();
}

FileView delete_block(const FileView& files, const FoundBlock& found) {
  BlockText text(files, found.file->path);
  std::ranges::for_each(family_of(found), [&](const Block* block) { text.remove(block->name); });
  return text.finish();
}

const Solid& own_solid(const FoundBlock& found) {
  if (found.block->is_group()) {
    throw Error(found.block->keys.where, fmt::format("{} is a group, with no faces of its own; name a block in it",
                                                     in_quotes(found.block->name)));
  }
  return found.block->solid;
}

FileView reshape_block(const FileView& files, const FoundBlock& found, const Solid& edited) {
  Setting table = found.block->keys;
  set_solid(table, edited);
  return with_block_table(files, found, table);
}

FileView move_block(const FileView& files, const FoundBlock& found, Vec3 by, Metres snap) {
  const StandardFloatMode mode;
  return with_place(files, found, {moved_place(found.block->place.at, by, snap), found.block->place.angles});
}

FileView turn_block(const FileView& files, const FoundBlock& found, Vec3 degrees) {
  const StandardFloatMode mode;
  return with_place(files, found, {found.block->place.at, tidy_angles(found.block->place.angles + degrees)});
}

FileView mirror_block(const FileView& files, const FoundBlock& found, const Mirroring& mirroring) {
  const StandardFloatMode mode;
  const auto axis = std::array{&Vec3::x, &Vec3::y, &Vec3::z}.at(mirroring.axis);
  Vec3 signs{1, 1, 1};
  signs.*axis = -1;
  const std::vector<const Block*> family = family_of(found);
  std::vector<Setting> tables = tables_of(family);
  for (std::size_t at = 0; at < family.size(); ++at) {
    BlockPlace place{family[at]->place.at * signs, tidy_angles(family[at]->place.angles * -signs)};
    place.at.*axis += at == 0 ? 2 * mirroring.at.value_or(found.block->place.at.*axis) : 0;
    set_place(tables[at], {to_micrometres(place.at), place.angles});
    if (!family[at]->is_group()) {
      set_solid(tables[at], mirror_image(family[at]->solid, signs));
    }
    if (const std::optional<BlockModel> model = model_named_by(*family[at])) {
      set_model_scale(tables[at], model->scale * signs);
    }
  }
  if (!mirroring.copy.empty()) {
    check_name_is_free(*found.file, mirroring.copy);
    BlockCopies copies(found);
    copies.add(tables, mirroring.copy);
    return copies.inserted(files);
  }
  BlockText text(files, found.file->path);
  for (std::size_t at = 0; at < family.size(); ++at) {
    text.change(family[at]->keys, tables[at]);
  }
  return text.finish();
}

FileView array_block(const FileView& files, const FoundBlock& found, const Repetition& repetition) {
  constexpr double kMostBlocks = 2000;
  const StandardFloatMode mode;
  std::vector<Setting> tables = tables_of(family_of(found));
  if (repetition.count < 2 || repetition.count * static_cast<double>(tables.size()) > kMostBlocks) {
    throw Error(fmt::format("an array has from 2 to {} blocks, with their children; for more, use an `array` node",
                            kMostBlocks));
  }
  BlockCopies copies(found);
  BlockPlace place = found.block->place;
  for (int copy = 1; copy < repetition.count; ++copy) {
    place.at = place.at + BlockPlace{.angles = {0, 0, (copy - 1) * repetition.turn}}.map().direction(repetition.step);
    place.angles.z += repetition.turn;
    set_place(tables[0], {to_micrometres(place.at), tidy_angles(place.angles)});
    copies.add(tables);
  }
  return copies.inserted(files);
}

FileView change_block(const FileView& files, const FoundBlock& found, const BlockChange& change) {
  const StandardFloatMode mode;
  const BlockFile& file = *found.file;
  Setting table = found.block->keys;
  if (change.mode && change.mode != found.block->mode) {
    set_key(table, "mode", mode_setting(*change.mode));
  }
  if (change.parent && change.parent != found.block->parent) {
    const Affine parent = change.parent->empty() ? Affine{} : file.placement_of(file.named(*change.parent));
    set_key(table, "parent", text_if_any(*change.parent));
    set_place(table, place_within(parent, file.placement_of(*found.block)));
  }
  BlockText text(files, file.path);
  text.change(found.block->keys, table);
  if (change.before && change.before != table.key) {
    text.move({&table.key, 1}, change.before->empty() ? "" : file.named(*change.before).name);
  }
  return text.finish();
}

FileView paint_block(const FileView& files, const FoundBlock& found, const std::vector<std::uint32_t>& faces,
                     const std::string& material, const std::optional<Setting>& color) {
  Setting table = found.block->keys;
  if (faces.empty()) {
    set_key(table, "material", Setting::of_text(material));
    set_key(table, "face_materials", std::nullopt);
  } else {
    Solid solid = own_solid(found);
    // For its checks.
    vertices_of(solid, {.faces = faces});
    const auto known = std::ranges::find(solid.materials.begin() + 1, solid.materials.end(), material, &Material::name);
    const auto number = static_cast<std::uint32_t>(known - solid.materials.begin());
    solid.materials.resize(std::max<std::size_t>(solid.materials.size(), number + 1), {.name = material});
    std::ranges::for_each(faces, [&](std::uint32_t face) { solid.faces[face].material = number; });
    set_solid(table, solid);
  }
  BlockText text(files, found.file->path);
  text.change(found.block->keys, table);
  if (color) {
    text.set_color(material, *color);
  }
  return text.finish();
}

}  // namespace croft
