#include "croft/formats/gltf_mesh.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "croft/algorithms/mesh/model_edits.hpp"
#include "croft/formats/gltf_accessor.hpp"
#include "croft/formats/gltf_axes.hpp"

namespace croft {
namespace {

/// The vertex attributes of one primitive.
struct GltfAttributes {
  const GltfDocument& document;
  const tinygltf::Primitive& primitive;
  const GltfPose& pose;
  std::optional<std::size_t> count;

  /// With morph targets applied. Empty if absent.
  GltfElements read(const std::string& name, std::size_t width) const {
    const auto found = primitive.attributes.find(name);
    if (found == primitive.attributes.end()) {
      return {};
    }
    GltfElements elements = read_accessor(document, found->second, width, count);
    for (std::size_t k = 0; k < std::min(primitive.targets.size(), pose.morph_weights.size()); ++k) {
      const auto target = primitive.targets[k].find(name);
      if (pose.morph_weights[k] != 0 && target != primitive.targets[k].end()) {
        const GltfElements shifts = read_accessor(document, target->second, 1, elements.size());
        for (std::size_t element = 0; element < elements.size(); ++element) {
          for (std::size_t part = 0; part < std::min(elements.width, shifts.width); ++part) {
            elements.numbers[element * elements.width + part] += pose.morph_weights[k] * shifts[element][part];
          }
        }
      }
    }
    return elements;
  }
};

std::vector<std::uint32_t> corner_list(const GltfDocument& document, int accessor, std::size_t vertices) {
  std::vector<std::uint32_t> corners;
  if (accessor < 0) {
    corners.resize(vertices);
    std::iota(corners.begin(), corners.end(), 0);
    return corners;
  }
  for (const double index : read_accessor(document, accessor, 1).numbers) {
    if (!is_index(index, vertices)) {
      document.refuse(fmt::format("accessor {} names vertex {} of {}", accessor, index, vertices));
    }
    corners.push_back(static_cast<std::uint32_t>(index));
  }
  return corners;
}

/// Without the triangles that repeat a corner, which join strips.
std::vector<std::uint32_t> triangle_list(const std::vector<std::uint32_t>& corners, int mode) {
  std::vector<std::uint32_t> indices;
  for (std::size_t last = 2; last < corners.size(); last += mode == TINYGLTF_MODE_TRIANGLES ? 3 : 1) {
    std::uint32_t a = corners[mode == TINYGLTF_MODE_TRIANGLE_FAN ? 0 : last - 2], b = corners[last - 1];
    if (mode == TINYGLTF_MODE_TRIANGLE_STRIP && last % 2 == 1) {
      std::swap(a, b);
    }
    if (const std::uint32_t c = corners[last]; a != b && b != c && c != a) {
      indices.insert(indices.end(), {a, b, c});
    }
  }
  return indices;
}

/// Returns the vertices that are used, in order, and makes `indices` count among those.
std::vector<std::uint32_t> renumber_used(std::vector<std::uint32_t>& indices) {
  std::vector<std::uint32_t> used = indices;
  std::ranges::sort(used);
  used.erase(std::ranges::unique(used).begin(), used.end());
  for (std::uint32_t& index : indices) {
    index = static_cast<std::uint32_t>(std::ranges::lower_bound(used, index) - used.begin());
  }
  return used;
}

template <class Convert>
auto converted(const GltfElements& elements, const std::vector<std::uint32_t>& used, const Convert& convert) {
  std::vector<decltype(convert(elements[0]))> values;
  if (elements.size() > 0) {
    values.reserve(used.size());
    for (const std::uint32_t vertex : used) {
      values.push_back(convert(elements[vertex]));
    }
  }
  return values;
}

// Exporters leave NaN in the texture coordinates and tangents of faces with no area, and viewers show such files.
float finite_or_zero(double number) {
  return std::isfinite(static_cast<float>(number)) ? static_cast<float>(number) : 0;
}

std::array<float, 3> unit_from_gltf(const double* v) {
  return to_float3(normalized(from_gltf(Vec3{finite_or_zero(v[0]), finite_or_zero(v[1]), finite_or_zero(v[2])})));
}

void read_vertices(const GltfAttributes& attributes, const std::vector<std::uint32_t>& used, ModelPart& part) {
  part.normals = converted(attributes.read("NORMAL", 3), used, unit_from_gltf);
  part.tangents = converted(attributes.read("TANGENT", 4), used, [](const double* v) {
    const auto [x, y, z] = unit_from_gltf(v);
    return std::array{x, y, z, v[3] < 0 ? -1.0F : 1.0F};
  });
  for (std::size_t set = 0; set < part.uvs.size(); ++set) {
    part.uvs[set] = converted(attributes.read(fmt::format("TEXCOORD_{}", set), 2), used,
                              [](const double* v) { return std::array{finite_or_zero(v[0]), finite_or_zero(v[1])}; });
  }
  const GltfElements colors = attributes.read("COLOR_0", 3);
  part.colors = converted(colors, used, [&](const double* v) {
    const auto channel = [&](std::size_t k) {
      return k < colors.width ? std::clamp(finite_or_zero(v[k]), 0.0F, 1.0F) : 1;
    };
    return std::array{channel(0), channel(1), channel(2), channel(3)};
  });
}

void apply_skin(const GltfAttributes& attributes, const std::vector<std::uint32_t>& used, ModelPart& part) {
  std::vector<Affine> blends(used.size(), Affine{{}, {}, {}, {}});
  for (int set = 0;; ++set) {
    const GltfElements joints = attributes.read(fmt::format("JOINTS_{}", set), 4);
    const GltfElements weights = attributes.read(fmt::format("WEIGHTS_{}", set), 4);
    if (joints.size() == 0 || weights.size() == 0) {
      break;
    }
    for (std::size_t slot = 0; slot < 4 * used.size(); ++slot) {
      const double joint = joints[used[slot / 4]][slot % 4], weight = weights[used[slot / 4]][slot % 4];
      if (weight == 0) {
        continue;
      }
      if (!is_index(joint, attributes.pose.joints.size())) {
        attributes.document.refuse(fmt::format("there is no joint {}", joint));
      }
      const Affine& bone = attributes.pose.joints[static_cast<std::size_t>(joint)];
      Affine& sum = blends[slot / 4];
      sum = {sum.x + bone.x * weight, sum.y + bone.y * weight, sum.z + bone.z * weight,
             sum.shift + bone.shift * weight};
    }
  }
  double handedness = 0;
  for (std::size_t vertex = 0; vertex < used.size(); ++vertex) {
    if (const double determinant = blends[vertex].determinant(); determinant != 0) {
      transform_vertex(part, vertex, blends[vertex]);
      handedness += determinant;
    }
  }
  if (handedness < 0) {
    reverse_winding(part);
  }
}

}  // namespace

ModelPart read_primitive(const GltfDocument& document, const tinygltf::Primitive& primitive, const GltfPose& pose) {
  if (primitive.mode < TINYGLTF_MODE_POINTS || primitive.mode > TINYGLTF_MODE_TRIANGLE_FAN) {
    document.refuse(fmt::format("there is no primitive mode {}", primitive.mode));
  }
  ModelPart part;
  if (primitive.mode < TINYGLTF_MODE_TRIANGLES || !primitive.attributes.contains("POSITION")) {
    return part;
  }
  GltfAttributes attributes{document, primitive, pose};
  const GltfElements positions = attributes.read("POSITION", 3);
  attributes.count = positions.size();
  part.indices = triangle_list(corner_list(document, primitive.indices, positions.size()), primitive.mode);
  const std::vector<std::uint32_t> used = renumber_used(part.indices);
  part.positions =
      converted(positions, used, [](const double* v) { return to_float3(from_gltf(Vec3{v[0], v[1], v[2]})); });
  read_vertices(attributes, used, part);
  if (!pose.joints.empty()) {
    apply_skin(attributes, used, part);
  }
  return part.normals.empty() ? faceted(part) : part;
}

}  // namespace croft
