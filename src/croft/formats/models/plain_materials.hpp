#pragma once

#include <cstddef>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "croft/data/mesh.hpp"

// What the writers of OBJ and FBX share. Both know a material by its name alone, and programs disagree on their ways of
// moving a texture.

namespace croft {

/// Gathers each different material and picture once.
class PlainMaterials {
 public:
  struct Entry {
    /// Plain, and unlike any other.
    std::string name;
    Material material;
  };

  /// Its place in `all`.
  std::size_t add(const Material& material);
  const std::vector<Entry>& all() const { return entries_; }

  /// Its place in `pictures`.
  std::size_t add_picture(const std::shared_ptr<const Texture>& texture);
  const std::vector<std::shared_ptr<const Texture>>& pictures() const { return pictures_; }

 private:
  std::vector<Entry> entries_;
  std::multimap<std::string, std::size_t> by_own_name_;
  std::set<std::string> taken_names_;
  std::vector<std::shared_ptr<const Texture>> pictures_;
};

/// ".png" or ".jpg".
std::string_view ending_of(const Texture& texture);

/// For each corner, where it is on its material's colour map, with the map's own offset, turn and scale worked in, and
/// v running upwards. Empty if the mesh has no texture coordinates.
std::vector<std::array<float, 2>> plain_uvs(const Mesh& mesh);

}  // namespace croft
