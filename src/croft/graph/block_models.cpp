#include "croft/graph/block_models.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "croft/algorithms/blocks/solid_measures.hpp"
#include "croft/algorithms/blocks/solid_meshes.hpp"
#include "croft/algorithms/booleans/convex_pieces.hpp"
#include "croft/algorithms/mesh/colliders.hpp"
#include "croft/algorithms/mesh/mesh_models.hpp"
#include "croft/core/paths.hpp"
#include "croft/core/spelling.hpp"
#include "croft/formats/models/model_files.hpp"
#include "croft/graph/parameters.hpp"

namespace croft {
namespace {

constexpr Param<FilePath> kBlockModelFile{"model", ""};
constexpr Param<Vec3> kBlockModelScale{"model_scale", "", {.initial = 1, .min = -1e6, .max = 1e6, .uniform = true}};

bool says_blocks(const Block& block, std::string_view key) {
  const Setting* word = block.keys.find(key);
  if (word != nullptr && word->text != "model" && word->text != "blocks") {
    throw Error(word->where, fmt::format(R"({} is {}; write "model" or "blocks")", in_quotes(key), word->written()));
  }
  return word != nullptr && word->text == "blocks";
}

// The block, its parent, and so on.
std::vector<const Block*> line_of(const BlockFile& file, const Block& block) {
  std::vector<const Block*> line{&block};
  while (!line.back()->parent.empty()) {
    line.push_back(&file.named(line.back()->parent));
  }
  return line;
}

bool is_additive(const Block* block) { return block->mode == BooleanOperation::unite; }

bool shows_model(const Block* block) {
  const std::optional<BlockModel> model = model_named_by(*block);
  return model && model->is_shown;
}

// The map may only turn and move.
Affine undone(const Affine& map) {
  Affine back{{map.x.x, map.y.x, map.z.x}, {map.x.y, map.y.y, map.z.y}, {map.x.z, map.y.z, map.z.z}};
  back.shift = -back.direction(map.shift);
  return back;
}

std::vector<Mesh> pieces_of(const Solid& solid) {
  std::vector<Mesh> pieces;
  for (Solid& piece : convex_pieces(solid)) {
    Mesh mesh = mesh_of(piece);
    pieces.push_back({.positions = std::move(mesh.positions),
                      .corners = mesh.corners,
                      .face_materials = std::vector<std::uint32_t>(mesh.face_count()),
                      .materials = {Material{}}});
  }
  return pieces;
}

// Mostly a model in centimetres, or one whose pivot was lost.
std::optional<std::string> misfit(const Box& model, const Box& blocks) {
  const double model_size = length(model.size());
  const double blocks_size = length(blocks.size());
  if (model_size > 3 * blocks_size || blocks_size > 3 * model_size) {
    return fmt::format(
        R"(its model is {:.3g} m across, and its blocks {:.3g} m; export it in metres, or set "model_scale")",
        model_size, blocks_size);
  }
  if (const Metres apart = length(model.center() - blocks.center()); apart > blocks_size / 2) {
    return fmt::format("its model lies {:.3g} m from its blocks; export it with the block's pivot at the origin",
                       apart);
  }
  return std::nullopt;
}

MeshFile read_block_model(const FileView& files, const Block& block, const BlockModel& model) {
  try {
    return read_mesh_file(files, model.path);
  } catch (const Error& error) {
    throw Error(block.keys.find(kBlockModelFile.name)->where,
                fmt::format("block {}: {}", in_quotes(block.name), error.what()));
  }
}

}  // namespace

std::optional<BlockModel> model_named_by(const Block& block) {
  BlockModel model{.is_shown = !says_blocks(block, "show"), .collides_as_blocks = says_blocks(block, "collision")};
  if (const Setting* scale = block.keys.find(kBlockModelScale.name)) {
    model.scale = read_setting(kBlockModelScale, *scale);
    if (model.scale.x * model.scale.y * model.scale.z == 0) {
      throw Error(scale->where, R"("model_scale" is 0, which leaves nothing; give another number)");
    }
  }
  const Setting* file = block.keys.find(kBlockModelFile.name);
  if (file == nullptr) {
    return std::nullopt;
  }
  model.path = utf8_path(read_setting(kBlockModelFile, *file).path);
  return model;
}

Solid share_of(const BlockFile& file, const Block& block, const Affine& placement) {
  std::vector<BooleanStep> steps{step_of(file, block, placement)};
  steps[0].operation = BooleanOperation::unite;
  const std::vector<const Block*> line = line_of(file, block);
  if (std::ranges::all_of(line, is_additive)) {
    Affine around = placement;
    for (const Block* level : line) {
      around = around * undone(level->place.map());
      for (const Block* sibling : file.children_of(level->parent)) {
        if (sibling > level && !is_additive(sibling)) {
          steps.push_back(step_of(file, *sibling, around * sibling->place.map()));
        }
      }
    }
  }
  return boolean_of(steps);
}

ModelObject object_of(const BlockFile& file, const Block& block) {
  const Solid solid = share_of(file, block);
  if (solid.faces.empty()) {
    throw Error(block.keys.where, fmt::format("block {} has no shape; add a block to it, or move what cuts it away",
                                              in_quotes(block.name)));
  }
  return {.name = block.name, .mesh = mesh_of(solid), .collision = pieces_of(solid)};
}

std::vector<const Block*> replaced_blocks(const BlockFile& file, const Block* top) {
  std::vector<const Block*> replaced;
  for (const Block& block : file.blocks) {
    if (!shows_model(&block)) {
      continue;
    }
    std::vector<const Block*> line = line_of(file, block);
    const auto last = top != nullptr ? std::ranges::find(line, top) : line.end() - 1;
    if (last == line.end()) {
      continue;
    }
    line.erase(last + 1, line.end());
    if (const auto cutter = std::ranges::find_if_not(line, is_additive); cutter != line.end()) {
      throw Error(block.keys.find(kBlockModelFile.name)->where,
                  fmt::format("block {} cannot have a model, since {} cuts; give the model to the block that is cut",
                              in_quotes(block.name), *cutter == &block ? "it" : in_quotes((*cutter)->name)));
    }
    if (std::none_of(line.begin() + 1, line.end(), shows_model)) {
      replaced.push_back(&block);
    }
  }
  return replaced;
}

BlockFile without_blocks(BlockFile file, std::span<const Block* const> blocks) {
  // Emptied, each is a group that adds nothing.
  for (const Block* gone : blocks) {
    std::ranges::find(file.blocks, gone->name, &Block::name)->solid = {};
    std::vector<std::string> parents{gone->name};
    while (!parents.empty()) {
      const std::string parent = std::exchange(parents.back(), {});
      parents.pop_back();
      std::ranges::transform(file.children_of(parent), std::back_inserter(parents), &Block::name);
      std::erase_if(file.blocks, [&](const Block& block) { return block.parent == parent; });
    }
  }
  return file;
}

Mesh replaced_mesh(const FileView& files, const BlockFile& file, const Block& block, const Affine& placement,
                   std::vector<Diagnostic>& warnings) {
  const BlockModel model = *model_named_by(block);
  MeshFile read = read_block_model(files, block, model);
  std::ranges::move(read.warnings, std::back_inserter(warnings));
  const Solid solid = share_of(file, block);
  if (solid.faces.empty()) {
    warnings.push_back(
        {block.keys.where,
         fmt::format("block {} has no shape, so its model is left out; add a block to it", in_quotes(block.name))});
    return {};
  }
  Mesh look = joined(read.seen);
  for (const NamedMesh& piece : read.collision) {
    look.collision.push_back(hull_mesh(piece.mesh.positions));
  }
  look = transformed(std::move(look), Affine::from({}, {}, model.scale));
  if (model.collides_as_blocks) {
    look.collision = pieces_of(solid);
  }
  if (const std::optional<std::string> problem = misfit(bounds_of(look), bounds_of(solid))) {
    warnings.push_back(
        {block.keys.find(kBlockModelFile.name)->where, fmt::format("block {}: {}", in_quotes(block.name), *problem)});
  }
  Mesh mesh = mesh_of(transformed(solid, placement));
  mesh.look = std::make_shared<const Mesh>(transformed(std::move(look), placement));
  return mesh;
}

Mesh shown_mesh(const FileView& files, const BlockFile& file, const Block* top, std::vector<Diagnostic>& warnings) {
  const std::vector<const Block*> replaced = replaced_blocks(file, top);
  const BlockFile rest = without_blocks(file, replaced);
  std::vector<NamedMesh> parts{
      {.mesh = mesh_of(top != nullptr ? shape_of(rest, rest.named(top->name)) : boolean_of(steps_of(rest)))}};
  const Affine frame = top != nullptr ? undone(file.placement_of(*top)) : Affine{};
  for (const Block* block : replaced) {
    const Affine placement = block == top ? Affine{} : frame * file.placement_of(*block);
    if (const Mesh mesh = replaced_mesh(files, file, *block, placement, warnings); mesh.look) {
      parts.push_back({.mesh = *mesh.look});
    }
  }
  return parts.size() == 1 ? parts[0].mesh : joined(parts);
}

}  // namespace croft
