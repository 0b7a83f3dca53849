#pragma once

#include <map>
#include <memory>

#include "croft/data/model.hpp"
#include "croft/formats/gltf_document.hpp"

namespace croft {

/// Reads a document's materials, which share their textures.
class GltfMaterials {
 public:
  explicit GltfMaterials(const GltfDocument& document) : document_(document) {}

  /// Below 0, a matt white. glTF's own default is a metal, which is black wherever it has nothing to reflect.
  Material read(int index);

 private:
  TextureUse read_use(int texture, int uv_set, const tinygltf::ExtensionMap& extensions, double strength = 1);
  std::shared_ptr<const Texture> read_texture(int index) const;

  const GltfDocument& document_;
  std::map<int, std::shared_ptr<const Texture>> textures_;
};

}  // namespace croft
