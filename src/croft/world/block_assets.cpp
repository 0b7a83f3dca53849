#include "croft/world/block_assets.hpp"

#include "croft/algorithms/mesh/mesh_models.hpp"
#include "croft/core/paths.hpp"
#include "croft/core/text.hpp"
#include "croft/graph/block_models.hpp"
#include "croft/graph/parameters.hpp"

namespace croft {
namespace {

constexpr Param<FilePath> kBlockAssetFile{"file", ""};
constexpr Param<std::string> kBlockAssetName{"block", ""};

}  // namespace

bool names_block_file(const Setting& file) { return in_lower_case(utf8(utf8_path(file.text).extension())) == ".toml"; }

Model block_model(const FileView& files, const Setting* file, const Setting* block, std::vector<Diagnostic>& warnings) {
  if (file != nullptr && !names_block_file(*file)) {
    throw Error(file->where, R"(with "block", "file" must be a .toml file of blocks; name one, or leave it out)");
  }
  const std::filesystem::path path = file != nullptr ? utf8_path(read_setting(kBlockAssetFile, *file).path)
                                                     : utf8_path(block->where.file).parent_path() / "blocks";
  const FoundBlock found = block != nullptr ? find_block(files, path, read_setting(kBlockAssetName, *block))
                                            : FoundBlock{read_block_file(files, path)};
  const Mesh mesh = shown_mesh(files, *found.file, found.block, warnings);
  if (mesh.face_count() == 0) {
    throw Error("its blocks leave nothing; add one that is not cut away");
  }
  return model_of(mesh, {});
}

}  // namespace croft
