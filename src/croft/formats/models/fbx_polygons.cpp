#include "croft/formats/models/fbx_polygons.hpp"

#include <algorithm>
#include <map>

#include "croft/core/srgb.hpp"
#include "croft/formats/models/obj_faces.hpp"

namespace croft {
namespace {

struct FbxCorner {
  std::size_t corner = 0, vertex = 0, face = 0;
};

/// Values that belong to corners, to vertices, to faces or to all.
class FbxLayer {
 public:
  FbxLayer(const FbxNode& element, const std::string& values, const std::string& indices, std::size_t width)
      : values_(element[values].list),
        indices_(element[indices].list),
        mapping_(element["MappingInformationType"].value().text),
        is_indexed_(element["ReferenceInformationType"].value().text != "Direct" && !indices_.empty()),
        width_(width) {}

  /// Empty where it has none.
  std::span<const double> at(const FbxCorner& place) const {
    std::size_t index = mapping_ == "ByPolygonVertex"    ? place.corner
                        : mapping_.starts_with("ByVert") ? place.vertex
                        : mapping_ == "ByPolygon"        ? place.face
                                                         : 0;
    if (is_indexed_) {
      const bool fits = index < indices_.size() && indices_[index] >= 0 && indices_[index] < 1e9;
      index = fits ? static_cast<std::size_t>(indices_[index]) : values_.size();
    }
    const auto found =
        (index + 1) * width_ <= values_.size() ? values_.subspan(index * width_, width_) : values_.first(0);
    return std::ranges::all_of(found, [](double number) { return std::abs(number) < 1e30; }) ? found : found.first(0);
  }
  bool empty() const { return values_.empty(); }

 private:
  std::span<const double> values_, indices_;
  std::string_view mapping_;
  bool is_indexed_;
  std::size_t width_;
};

class FbxMesher {
 public:
  FbxMesher(const FbxNode& geometry, const Location& file)
      : vertices_(geometry["Vertices"].list),
        normals_(geometry["LayerElementNormal"], "Normals", "NormalsIndex", 3),
        uvs_(geometry["LayerElementUV"], "UV", "UVIndex", 2),
        colors_(geometry["LayerElementColor"], "Colors", "ColorIndex", 4),
        slots_(geometry["LayerElementMaterial"], "Materials", "none", 1),
        file_(file) {}

  Mesh make(std::span<const double> corners, std::vector<Material> materials) {
    lists_.materials = std::move(materials);
    std::vector<ObjFace> faces;
    FbxCorner place;
    for (std::size_t first = 0; place.corner < corners.size(); ++place.corner) {
      // The last of a face is stored with its bits inverted.
      const double stored = corners[place.corner], vertex = stored < 0 ? -stored - 1 : stored;
      if (const bool exists = vertex >= 0 && 3 * vertex + 3 <= static_cast<double>(vertices_.size()); !exists) {
        refuse_damaged_fbx(file_, "a face uses a vertex that is not there");
      }
      place.vertex = static_cast<std::size_t>(vertex);
      add_corner(place);
      if (stored < 0) {
        if (const auto count = static_cast<std::uint32_t>(place.corner + 1 - first); count >= 3) {
          faces.push_back({first, count, slot_at(place)});
        }
        first = place.corner + 1;
        ++place.face;
      }
    }
    return mesh_of(lists_, faces);
  }

 private:
  std::uint32_t slot_at(const FbxCorner& place) const {
    const std::span<const double> slot = slots_.at(place);
    return !slot.empty() && slot[0] >= 0 && slot[0] < static_cast<double>(lists_.materials.size())
               ? static_cast<std::uint32_t>(slot[0])
               : 0;
  }

  // A vertex is split where its corners differ in colour.
  std::uint32_t position_at(const FbxCorner& place) {
    std::array<float, 4> color{1, 1, 1, 1};
    for (std::size_t part = 0; const double stored : colors_.at(place)) {
      const double share = std::clamp(stored, 0.0, 1.0);
      color.at(part) = static_cast<float>(part < 3 ? linear_from_srgb(share) : share);
      ++part;
    }
    const auto [known, is_new] = positions_.try_emplace({place.vertex, color}, lists_.positions.size());
    if (is_new) {
      const std::span<const double> n = vertices_.subspan(3 * place.vertex, 3);
      lists_.positions.push_back({n[0], n[1], n[2]});
      if (!colors_.empty()) {
        lists_.colors.push_back(color);
      }
    }
    return known->second;
  }

  void add_corner(const FbxCorner& place) {
    ObjLists::Corner& corner = lists_.corners.emplace_back(ObjLists::Corner{position_at(place)});
    if (!(length(lists_.positions[corner.position]) < 1e15)) {
      refuse_damaged_fbx(file_, "a vertex has no finite place");
    }
    if (const std::span<const double> n = normals_.at(place); !n.empty()) {
      corner.normal = static_cast<std::uint32_t>(lists_.normals.size());
      lists_.normals.push_back({n[0], n[1], n[2]});
    }
    if (const std::span<const double> n = uvs_.at(place); !n.empty()) {
      corner.uv = static_cast<std::uint32_t>(lists_.uvs.size());
      lists_.uvs.push_back({static_cast<float>(n[0]), static_cast<float>(1 - n[1])});
    }
  }

  std::span<const double> vertices_;
  FbxLayer normals_, uvs_, colors_, slots_;
  const Location& file_;
  ObjLists lists_;
  std::map<std::pair<std::size_t, std::array<float, 4>>, std::uint32_t> positions_;
};

}  // namespace

Mesh fbx_polygons(const FbxNode& geometry, std::vector<Material> materials, const Location& file) {
  return FbxMesher(geometry, file).make(geometry["PolygonVertexIndex"].list, std::move(materials));
}

}  // namespace croft
