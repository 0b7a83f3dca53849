#pragma once

#include <functional>
#include <map>
#include <memory>

#include "croft/data/shapes.hpp"
#include "croft/data/table.hpp"
#include "croft/formats/byte_stream.hpp"

// Data as bytes, with nothing lost. Equal data gives equal bytes. Readers check all that their callers rely on.

namespace croft {

struct Material;
struct Texture;

/// Ids, attributes, and the fields up to `last`; with all of them, parents too.
void archive_points(ByteWriter& writer, const Points& points, Field last = Field::surface);
Points restore_points(ByteReader& reader, Field last = Field::surface);

void archive_table(ByteWriter& writer, const Table& table);
Table restore_table(ByteReader& reader);

void archive_curves(ByteWriter& writer, const Curves& curves);
Curves restore_curves(ByteReader& reader);

/// Images are written as the hash of their bytes, and kept apart so that each is stored once.
using ImagesUsed = std::map<std::uint64_t, std::shared_ptr<const Texture>>;
/// Gives the bytes of the image with that hash.
using FindImage = std::function<std::string(std::uint64_t)>;

void archive_material(ByteWriter& writer, const Material& material, ImagesUsed& images);
void archive_meshes(ByteWriter& writer, const Meshes& meshes, ImagesUsed& images);

/// Materials and meshes that share the textures which they have in common.
class MeshRestorer {
 public:
  explicit MeshRestorer(FindImage find) : find_(std::move(find)) {}

  Material material(ByteReader& reader);
  Meshes meshes(ByteReader& reader);

 private:
  std::shared_ptr<const Texture> texture(ByteReader& reader);

  FindImage find_;
  std::map<std::string, std::shared_ptr<const Texture>, std::less<>> textures_;
};

}  // namespace croft
