#include "croft/world/block_model_edits.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "croft/algorithms/blocks/solid_defects.hpp"
#include "croft/algorithms/blocks/solid_meshes.hpp"
#include "croft/core/float_mode.hpp"
#include "croft/core/paths.hpp"
#include "croft/core/spelling.hpp"
#include "croft/core/srgb.hpp"
#include "croft/formats/models/model_files.hpp"
#include "croft/graph/block_models.hpp"
#include "croft/world/block_text.hpp"
#include "croft/world/blocks/block_tables.hpp"

namespace croft {
namespace {

Solid solid_in_model(const NamedMesh& object, const std::filesystem::path& model) {
  std::string problem;
  try {
    Solid solid = solid_of(object.mesh);
    auto defect = find_defect(solid);
    defect = defect ? defect : find_crossing(solid);
    if (!defect) {
      return solid;
    }
    problem = defect->text() + "; mend it there, and make overlapping parts separate objects";
  } catch (const Error& error) {
    problem = error.diagnostics()[0].message;
  }
  throw Error({utf8(model)}, fmt::format("{} is no solid: {}", in_quotes(object.name), problem));
}

// One that the file has already keeps its colour there.
void declare_materials(Solid& solid, std::set<std::string>& declared, BlockText& text) {
  for (Material& material : solid.materials) {
    material.name = material.name.empty() ? kPlainBlockMaterial : material.name;
    if (declared.insert(material.name).second) {
      const auto byte = [&](int channel) {
        return static_cast<int>(std::round(255 * srgb_from_linear(std::clamp<double>(material.color[channel], 0, 1))));
      };
      text.set_color(material.name, Setting::of_text(fmt::format("#{:02x}{:02x}{:02x}", byte(0), byte(1), byte(2))));
    }
  }
}

Setting table_with_solid(NewBlock block, Solid solid, std::set<std::string>& declared, BlockText& text) {
  if (block.material.empty()) {
    declare_materials(solid, declared, text);
    block.material = solid.materials[0].name;
  } else {
    solid.materials.resize(1);
    std::ranges::for_each(solid.faces, [](Face& face) { face.material = 0; });
  }
  block.solid = std::move(solid);
  return table_of_new_block(block);
}

void check_has_model(const Block& block) {
  if (block.keys.find("model") == nullptr) {
    throw Error(block.keys.where, fmt::format("block {} has no model; give it one with `croft block replace --model`",
                                              in_quotes(block.name)));
  }
}

}  // namespace

FileView add_blocks_from(const FileView& files, const std::filesystem::path& file, NewBlock block,
                         const std::filesystem::path& model, std::vector<Diagnostic>& warnings) {
  const StandardFloatMode mode;
  MeshFile read = read_mesh_file(files, model);
  std::ranges::move(read.warnings, std::back_inserter(warnings));
  const std::vector<NamedMesh> objects = separate_solids(std::move(read.seen));
  if (objects.empty()) {
    throw Error({utf8(model)}, "it has no faces; export the model again, with its meshes");
  }
  std::set<std::string> taken{block.name}, declared{std::string(kPlainBlockMaterial)};
  if (files.version(file)) {
    const auto known = read_block_file(files, file);
    check_name_is_free(*known, block.name);
    std::ranges::for_each(known->blocks, [&](const Block& one) { taken.insert(one.name); });
    std::ranges::for_each(known->materials, [&](const Material& material) { declared.insert(material.name); });
  }
  BlockText text(files, file);
  std::vector<Setting> tables;
  if (objects.size() == 1) {
    tables.push_back(table_with_solid(std::move(block), solid_in_model(objects[0], model), declared, text));
  } else {
    block.solid = {};
    tables.push_back(table_of_new_block(block));
    std::map<std::string, int> last_numbers;
    for (const NamedMesh& object : objects) {
      const std::string stem = block.name + '_' + plain_name(object.name);
      NewBlock child{.name = stem, .parent = block.name, .material = block.material};
      for (int& number = last_numbers.try_emplace(stem, 1).first->second; !taken.insert(child.name).second;) {
        child.name = fmt::format("{}_{}", stem, ++number);
      }
      tables.push_back(table_with_solid(std::move(child), solid_in_model(object, model), declared, text));
    }
  }
  text.insert(tables);
  return text.finish();
}

FileView replace_block(const FileView& files, const FoundBlock& found, const Replacement& replacement,
                       std::vector<Diagnostic>& warnings) {
  const StandardFloatMode mode;
  Setting table = found.block->keys;
  if (replacement.model) {
    const auto whole = [](const std::filesystem::path& path) {
      return std::filesystem::absolute(path).lexically_normal();
    };
    const auto from_file = whole(*replacement.model).lexically_relative(whole(found.file->path).parent_path());
    set_key(table, "model", Setting::of_text(utf8(from_file)));
  } else {
    check_has_model(*found.block);
  }
  if (replacement.scale || replacement.model) {
    set_model_scale(table, replacement.scale.value_or(Vec3{1, 1, 1}));
  }
  if (replacement.collides_as_blocks) {
    set_key(table, "collision",
            *replacement.collides_as_blocks ? std::optional(Setting::of_text("blocks")) : std::nullopt);
  }
  set_key(table, "show", std::nullopt);
  FileView changed = with_block_table(files, found, table);
  try {
    const auto file = read_block_file(changed, found.file->path);
    const Block& block = file->named(found.block->name);
    // It is this that refuses a block that cuts.
    replaced_blocks(*file);
    replaced_mesh(changed, *file, block, {}, warnings);
  } catch (const Error& error) {
    // Its line is in a text that will never be saved.
    throw Error(found.block->keys.where, error.diagnostics()[0].message);
  }
  return changed;
}

FileView restore_block(const FileView& files, const FoundBlock& found) {
  check_has_model(*found.block);
  Setting table = found.block->keys;
  set_key(table, "show", Setting::of_text("blocks"));
  return with_block_table(files, found, table);
}

FileView forget_model(const FileView& files, const FoundBlock& found) {
  check_has_model(*found.block);
  Setting table = found.block->keys;
  for (const char* key : {"model", "model_scale", "show", "collision"}) {
    set_key(table, key, std::nullopt);
  }
  return with_block_table(files, found, table);
}

}  // namespace croft
