#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "croft/algorithms/blocks/solid_defects.hpp"
#include "croft/core/paths.hpp"
#include "croft/core/spelling.hpp"
#include "croft/formats/metre_grid.hpp"
#include "croft/graph/block_file.hpp"
#include "croft/graph/block_models.hpp"
#include "croft/graph/section.hpp"
#include "croft/graph/setting_color.hpp"
#include "croft/graph/toml_settings.hpp"

namespace croft {
namespace {

namespace block_keys {

constexpr int kFormat = 1;
constexpr int kDeepest = 64;

constexpr PinOptions kAngle{.initial = 0, .min = -3600, .max = 3600, .unit = "degrees"};
constexpr Param<std::string> kParent{"parent", "", {.otherwise = "none"}};
constexpr Choice<BooleanOperation> kMode{"mode", "", kBlockModes};
constexpr Param<Vec3> kAt{"at", "", {.initial = {0, 0, 0}, .min = -kWorldLimit, .max = kWorldLimit, .unit = "m"}};
constexpr Param<double> kRoll{"roll", "", kAngle}, kPitch{"pitch", "", kAngle}, kYaw{"yaw", "", kAngle};
constexpr Param<std::string> kMaterial{"material", "", {.otherwise = "its parent's"}};
constexpr Param<Vec3> kVertex{"vertices", "", {.min = -kWorldLimit, .max = kWorldLimit, .unit = "m"}};
constexpr Param<double> kRoughness{"roughness", "", {.initial = 1, .min = 0, .max = 1}};
constexpr Param<std::string> kSurfaceTag{"surface_tag", "", {.otherwise = "none"}};
constexpr Param<bool> kGrid{"grid", "", {.initial = 1}};

}  // namespace block_keys

Material read_block_material(const Setting& entry, std::vector<Diagnostic>& problems) {
  Section section(entry, "material " + in_quotes(entry.key), {"color", "roughness", "surface_tag", "grid"}, problems);
  Material material{.name = entry.key,
                    .color = {0.5, 0.5, 0.5, 1},
                    .roughness = section[block_keys::kRoughness].value_or(1),
                    .surface = section[block_keys::kSurfaceTag].value_or("")};
  if (const Setting* color = section.find("color")) {
    section.attempt(color->where, [&] {
      const Vec3 tint = linear_color(*color);
      material.color = {tint.x, tint.y, tint.z, 1};
    });
  }
  return section[block_keys::kGrid].value_or(true) ? with_metre_grid(material) : material;
}

const Material& material_named(const BlockFile& file, const std::string& name, const Location& where) {
  const auto found = std::ranges::find(file.materials, name, &Material::name);
  if (found == file.materials.end()) {
    std::vector<std::string> names(file.materials.size());
    std::ranges::transform(file.materials, names.begin(), &Material::name);
    throw Error(where, fmt::format("there is no material {}; declare it under [materials], or {}", in_quotes(name),
                                   suggest(name, names)));
  }
  return *found;
}

const std::vector<Setting>& items_of(const Setting& list, std::string_view what, std::string_view form) {
  if (list.kind != Setting::Kind::list) {
    throw Error(list.where, fmt::format("{} is {}; it must be a list such as {}", what, list.written(), form));
  }
  return list.items;
}

std::uint32_t index_from(const Setting& index, std::size_t count, std::string_view noun) {
  if (!index.is_number() || index.number != std::floor(index.number) || index.number < 0 ||
      index.number >= static_cast<double>(count)) {
    throw Error(index.where,
                fmt::format("there is no {} {}; there are {}, numbered from 0", noun, index.written(), count));
  }
  return static_cast<std::uint32_t>(index.number);
}

Face face_from(const Setting& written, std::size_t vertex_count) {
  constexpr std::string_view kForm = "[0, 1, 2, 3], or with a hole [[0, 1, 2, 3], [6, 5, 4]]";
  const auto& items = items_of(written, "a face", kForm);
  Face face;
  for (const Setting& loop :
       !items.empty() && items[0].kind == Setting::Kind::list ? std::span(items) : std::span(&written, 1)) {
    std::ranges::transform(items_of(loop, "a face's loop", kForm), std::back_inserter(face.loops.emplace_back()),
                           [&](const Setting& index) { return index_from(index, vertex_count, "vertex"); });
  }
  return face;
}

void paint_faces(Solid& solid, const Setting& table, const BlockFile& file) {
  if (table.kind != Setting::Kind::map) {
    throw Error(table.where, R"("face_materials" must give materials their faces, as in { brick = [2, 4] })");
  }
  for (const Setting& entry : table.items) {
    solid.materials.push_back(material_named(file, entry.key, entry.where));
    for (const Setting& index : items_of(entry, in_quotes(entry.key), "[2, 4]")) {
      Face& face = solid.faces[index_from(index, solid.faces.size(), "face")];
      if (face.material != 0 && face.material + 1 != solid.materials.size()) {
        throw Error(index.where, fmt::format("face {} has two materials; take it out of one list", index.written()));
      }
      face.material = solid.materials.size() - 1;
    }
  }
}

void read_block_solid(Block& block, const BlockFile& file) {
  const Setting *vertices = block.keys.find("vertices"), *faces = block.keys.find("faces");
  if ((vertices == nullptr) != (faces == nullptr) ||
      (faces != nullptr && faces->kind == Setting::Kind::list && faces->items.empty())) {
    throw Error(block.keys.where, R"(give it both "vertices" and "faces", or neither for a group)");
  }
  Solid& solid = block.solid;
  if (faces != nullptr) {
    for (const Setting& vertex : items_of(*vertices, R"("vertices")", "[[0, 0, 0], [1, 0, 0], ...]")) {
      solid.vertices.push_back(read_setting(block_keys::kVertex, vertex) + Vec3{});
    }
    for (const Setting& face : items_of(*faces, R"("faces")", "[[0, 1, 2, 3], ...]")) {
      solid.faces.push_back(face_from(face, solid.vertices.size()));
    }
  }
  if (const Setting* table = block.keys.find("face_materials")) {
    paint_faces(solid, *table, file);
  }
  if (const auto defect = find_defect(solid)) {
    throw Error(defect->face ? faces->items[*defect->face].where : vertices->where,
                defect->text() + "; list every face once, counter-clockwise as seen from outside, and holes clockwise");
  }
  if (const auto crossing = find_crossing(solid)) {
    throw Error(faces->items[*crossing->face].where,
                crossing->text() + "; move those faces apart, or make two blocks of it");
  }
}

Block read_block(const Setting& entry, const BlockFile& file, std::vector<Diagnostic>& problems) {
  Section section(entry, "block " + in_quotes(entry.key),
                  {"parent", "mode", "at", "yaw", "pitch", "roll", "material", "face_materials", "vertices", "faces",
                   "model", "model_scale", "show", "collision"},
                  problems);
  Block block{.name = entry.key,
              .parent = section[block_keys::kParent].value_or(""),
              .place = {section[block_keys::kAt].value_or(Vec3{}),
                        {section[block_keys::kRoll].value_or(0), section[block_keys::kPitch].value_or(0),
                         section[block_keys::kYaw].value_or(0)}},
              .solid = {.materials = {file.materials[0]}},
              .keys = entry};
  if (const auto word = section.checked(block_keys::kMode)) {
    block.mode = static_cast<BooleanOperation>(std::ranges::find(kBlockModes, word->text) - kBlockModes.begin());
  }
  if (entry.key.empty() || entry.key.find('/') != std::string::npos) {
    section.report(entry.where, "a name may not be empty or hold a /; rename it");
  }
  if (const auto name = section[block_keys::kMaterial]) {
    const Location& where = entry.find("material")->where;
    section.attempt(where, [&] { block.solid.materials[0] = material_named(file, *name, where); });
  }
  section.attempt(entry.where, [&] { model_named_by(block); });
  if (section.sound()) {
    section.attempt(entry.where, [&] { read_block_solid(block, file); });
  }
  return block;
}

// Checks the line of its parents, and takes the material of the nearest that names one.
void trace_parents(Block& block, const BlockFile& file, const std::map<std::string_view, const Block*>& by_name) {
  const Block* painted = block.keys.find("material") != nullptr ? &block : nullptr;
  int depth = 0;
  for (const Block* above = &block; !above->parent.empty();) {
    const auto parent = by_name.find(above->parent);
    if (parent == by_name.end() && above != &block) {
      return;
    }
    above = parent != by_name.end() ? parent->second : &file.named(above->parent);
    if (above == &block) {
      throw Error(fmt::format("it is inside itself, through {}; give it another parent", in_quotes(block.parent)));
    }
    if (++depth > block_keys::kDeepest) {
      throw Error(fmt::format("it has more than {} parents above it; give it another parent", block_keys::kDeepest));
    }
    painted = painted == nullptr && above->keys.find("material") != nullptr ? above : painted;
  }
  if (painted != nullptr) {
    block.solid.materials[0] = painted->solid.materials[0];
  }
}

BlockFile read_blocks(const FileView& files, const std::filesystem::path& path) {
  const Setting root = read_versioned_toml(files, path, block_keys::kFormat);
  std::vector<Diagnostic> problems;
  Section section(root, "", {"format", "materials", "blocks"}, problems);
  BlockFile file{path, {read_block_material({.key = std::string(kPlainBlockMaterial)}, problems)}};
  for (const Setting& entry : section.table("materials").items) {
    (entry.key == kPlainBlockMaterial ? file.materials[0] : file.materials.emplace_back()) =
        read_block_material(entry, problems);
  }
  for (const Setting& entry : section.table("blocks").items) {
    file.blocks.push_back(read_block(entry, file, problems));
  }
  std::map<std::string_view, const Block*> by_name;
  std::ranges::for_each(file.blocks, [&](const Block& block) { by_name.emplace(block.name, &block); });
  for (Block& block : file.blocks) {
    try {
      trace_parents(block, file, by_name);
    } catch (const Error& error) {
      problems.push_back({block.keys.find("parent")->where,
                          fmt::format("block {}: {}", in_quotes(block.name), error.diagnostics()[0].message)});
    }
  }
  if (!problems.empty()) {
    throw Error(problems);
  }
  return file;
}

}  // namespace

std::shared_ptr<const BlockFile> read_block_file(const FileView& files, const std::filesystem::path& path) {
  // Its places name the file, so a copy under another name cannot stand for it.
  return files.decoded<BlockFile>(path, "blocks of " + utf8(path),
                                  [&](const std::string& /*bytes*/) { return read_blocks(files, path); });
}

std::vector<std::shared_ptr<const BlockFile>> read_block_files(const FileView& files,
                                                               const std::filesystem::path& path) {
  std::error_code unknown;
  const bool is_folder = std::filesystem::is_directory(path, unknown);
  const std::vector paths = !is_folder && files.version(path) ? std::vector{path} : files.list(path, ".toml");
  if (paths.empty() && !is_folder) {
    throw Error(
        fmt::format("there is no {}; make a block with `croft block add`, or correct the path", in_quotes(utf8(path))));
  }
  std::vector<std::shared_ptr<const BlockFile>> read;
  std::vector<Diagnostic> problems;
  std::set<std::string> names;
  for (const std::filesystem::path& file : paths) {
    if (!names.insert(utf8(file.stem())).second) {
      problems.push_back({{utf8(file)}, "another block file has the same name but for its ending; rename one"});
    }
    try {
      read.push_back(read_block_file(files, file));
    } catch (const Error& error) {
      std::ranges::copy(error.diagnostics(), std::back_inserter(problems));
    }
  }
  if (!problems.empty()) {
    throw Error(problems);
  }
  return read;
}

}  // namespace croft
