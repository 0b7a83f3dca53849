#include "croft/world/block_assets.hpp"

#include <algorithm>

#include "croft/algorithms/blocks/solid_meshes.hpp"
#include "croft/algorithms/mesh/mesh_models.hpp"
#include "croft/graph/block_file.hpp"
#include "croft/graph/parameters.hpp"

namespace croft {
namespace {

constexpr Param<FilePath> kBlockAssetFile{"file", ""};
constexpr Param<std::string> kBlockAssetName{"block", ""};

}  // namespace

bool names_block_file(const Setting& file) {
  std::string ending = std::filesystem::path(file.text).extension().string();
  std::ranges::transform(ending, ending.begin(), [](char letter) { return static_cast<char>(letter | 0x20); });
  return ending == ".toml";
}

Model block_model(const FileView& files, const Setting* file, const Setting* block) {
  if (file != nullptr && !names_block_file(*file)) {
    throw Error(file->where, R"(with "block", "file" must be a .toml file of blocks; name one, or leave it out)");
  }
  const std::filesystem::path path = file != nullptr
                                         ? std::filesystem::path(read_setting(kBlockAssetFile, *file).path)
                                         : std::filesystem::path(block->where.file).parent_path() / "blocks";
  Solid solid;
  if (block != nullptr) {
    const FoundBlock found = find_block(files, path, read_setting(kBlockAssetName, *block));
    solid = shape_of(*found.file, *found.block);
  } else {
    solid = boolean_of(steps_of(*read_block_file(files, path)));
  }
  if (solid.faces.empty()) {
    throw Error("its blocks leave nothing; add one that is not cut away");
  }
  return model_of(mesh_of(solid), {});
}

}  // namespace croft
