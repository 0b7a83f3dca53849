#pragma once

#include <map>
#include <string>
#include <string_view>
#include <utility>

#include "croft/data/model.hpp"
#include "croft/formats/glb_file.hpp"

namespace croft {

/// Adds models to a GLB. Equal materials, textures and images are stored once.
class GlbModels {
 public:
  /// Keeps an image in a file of its own, and returns its URI.
  using ShareTexture = std::function<std::string(const Texture&)>;

  explicit GlbModels(GlbFile& file, ShareTexture share = nullptr) : file_(file), share_(std::move(share)) {}

  /// Returns the index of its mesh. Its textures must outlive this object. `extras` is a JSON object, or nothing.
  int add_model(std::string_view name, const Model& model, std::string_view extras = "");
  int add_material(const Material& material);

 private:
  int add_once(GlbFile::List list, const std::string& json);
  int add_texture(const Texture& texture);
  std::string primitive_json(const ModelPart& part);
  /// A member of a material, after a comma, or nothing.
  std::string map_json(std::string_view key, const TextureUse& use, std::string_view strength_key = "");
  std::string extensions_json(const Material& material);

  GlbFile& file_;
  ShareTexture share_;
  std::map<std::pair<GlbFile::List, std::string>, int> added_;
  std::map<std::string_view, int> images_;
};

/// Writes a file that holds one model.
void write_glb(const std::filesystem::path& path, std::string_view name, const Model& model);

}  // namespace croft
