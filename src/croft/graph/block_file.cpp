#include "croft/graph/block_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "croft/algorithms/blocks/face_filling.hpp"
#include "croft/algorithms/blocks/solid_measures.hpp"
#include "croft/core/maths.hpp"
#include "croft/core/paths.hpp"
#include "croft/core/spelling.hpp"

namespace croft {
namespace {

// By the name of their parent, in the order written.
using BlockChildren = std::multimap<std::string_view, const Block*>;

BlockChildren children_in(const BlockFile& file) {
  BlockChildren children;
  for (const Block& block : file.blocks) {
    if (!block.parent.empty()) {
      children.emplace(block.parent, &block);
    }
  }
  return children;
}

BooleanStep step_with_children(const BlockChildren& all, const Block& block, const Affine& placement) {
  BooleanStep step{.operation = block.mode, .name = "block " + in_quotes(block.name), .where = block.keys.where};
  if (!block.is_group()) {
    // Bent faces are cut in the block's own axes, so that turning it cannot change its shape.
    step.solid = std::make_shared<const Solid>(transformed(with_flat_faces(block.solid), placement));
  }
  const auto [first, end] = all.equal_range(block.name);
  if (step.solid && first != end) {
    step.group.push_back({.solid = std::move(step.solid), .name = step.name, .where = step.where});
  }
  for (auto entry = first; entry != end; ++entry) {
    const Block* child = entry->second;
    step.group.push_back(step_with_children(all, *child, placement * child->place.map()));
  }
  return step;
}

}  // namespace

Affine BlockPlace::map() const {
  const auto [sin_x, cos_x] = maths::sin_cos_degrees(angles.x);
  const auto [sin_y, cos_y] = maths::sin_cos_degrees(angles.y);
  const auto [sin_z, cos_z] = maths::sin_cos_degrees(angles.z);
  return Affine{{cos_z, sin_z, 0}, {-sin_z, cos_z, 0}, {0, 0, 1}, at} *
         Affine{{cos_y, 0, -sin_y}, {0, 1, 0}, {sin_y, 0, cos_y}} *
         Affine{{1, 0, 0}, {0, cos_x, sin_x}, {0, -sin_x, cos_x}};
}

const Block* BlockFile::find(std::string_view name) const {
  const auto found = std::ranges::find(blocks, name, &Block::name);
  return found != blocks.end() ? &*found : nullptr;
}

const Block& BlockFile::named(std::string_view name) const {
  if (const Block* block = find(name)) {
    return *block;
  }
  std::vector<std::string> names(blocks.size());
  std::ranges::transform(blocks, names.begin(), &Block::name);
  throw Error({utf8(path)}, fmt::format("there is no block {}; {}", in_quotes(name), suggest(name, names)));
}

std::vector<const Block*> BlockFile::children_of(std::string_view name) const {
  std::vector<const Block*> children;
  for (const Block& block : blocks) {
    if (block.parent == name) {
      children.push_back(&block);
    }
  }
  return children;
}

Affine BlockFile::placement_of(const Block& block) const {
  return block.parent.empty() ? block.place.map() : placement_of(named(block.parent)) * block.place.map();
}

std::size_t BlockFile::bytes() const {
  constexpr std::size_t kPerFace = 2000;
  std::size_t faces = blocks.size();
  std::ranges::for_each(blocks, [&](const Block& block) { faces += block.solid.faces.size(); });
  return kPerFace * faces;
}

FoundBlock find_block(const FileView& files, const std::filesystem::path& path, std::string_view name) {
  std::vector<FoundBlock> found;
  std::vector<std::string> names;
  const bool has_file = name.find('/') != std::string_view::npos;
  for (const auto& file : read_block_files(files, path)) {
    for (const Block& block : file->blocks) {
      if (names.emplace_back(has_file ? utf8(file->path.stem()) + '/' + block.name : block.name) == name) {
        found.push_back({file, &block});
      }
    }
  }
  if (found.empty()) {
    throw Error(fmt::format("there is no block {}; {}", in_quotes(name), suggest(name, names)));
  }
  if (found.size() > 1) {
    const auto in_full = [&](std::size_t at) {
      return in_quotes(fmt::format("{}/{}", utf8(found[at].file->path.stem()), name));
    };
    throw Error(fmt::format("several files have a block {}; write {} or {}", in_quotes(name), in_full(0), in_full(1)));
  }
  return found[0];
}

BooleanStep step_of(const BlockFile& file, const Block& block, const Affine& placement) {
  // Callers ask for many blocks in turn, of which few have children.
  return step_with_children(file.children_of(block.name).empty() ? BlockChildren() : children_in(file), block,
                            placement);
}

std::vector<BooleanStep> steps_of(const BlockFile& file) {
  const BlockChildren children = children_in(file);
  std::vector<BooleanStep> steps;
  for (const Block* block : file.children_of("")) {
    steps.push_back(step_with_children(children, *block, block->place.map()));
  }
  return steps;
}

}  // namespace croft
