#include "croft/algorithms/mesh/simplifying.hpp"

#include <meshoptimizer.h>

#include <algorithm>

namespace croft {
namespace {

constexpr std::size_t kPositionBytes = sizeof(std::array<float, 3>);

template <class T>
void keep_used(std::vector<T>& values, const std::vector<std::uint32_t>& remap, std::size_t used) {
  if (!values.empty()) {
    meshopt_remapVertexBuffer(values.data(), values.data(), values.size(), sizeof(T), remap.data());
    values.resize(used);
  }
}

}  // namespace

std::size_t triangle_count(const Model& model) {
  std::size_t count = 0;
  for (const ModelPart& part : model.parts) {
    count += part.indices.size() / 3;
  }
  return count;
}

ModelPart simplified(const ModelPart& part, std::size_t triangles) {
  if (part.indices.size() <= 3 * triangles) {
    return part;
  }
  const float* positions = part.positions[0].data();
  const std::size_t vertices = part.positions.size();
  std::vector<std::uint32_t> kept(part.indices.size());
  std::size_t count = meshopt_simplify(kept.data(), part.indices.data(), kept.size(), positions, vertices,
                                       kPositionBytes, 3 * triangles, 0.25F, 0, nullptr);
  // Too coarse a grid leaves nothing.
  for (std::size_t wanted = 3 * std::max<std::size_t>(triangles, 1), first = count; first > 2 * wanted || count == 0;
       wanted *= 2) {
    count = meshopt_simplifySloppy(kept.data(), part.indices.data(), kept.size(), positions, vertices, kPositionBytes,
                                   std::min(wanted, kept.size()), 1, nullptr);
    first = 0;
    if (count == 0 && wanted >= kept.size()) {
      return part;
    }
  }
  kept.resize(count);
  ModelPart result = part;
  std::vector<std::uint32_t> remap(vertices);
  const std::size_t used = meshopt_optimizeVertexFetchRemap(remap.data(), kept.data(), count, vertices);
  meshopt_remapIndexBuffer(kept.data(), kept.data(), count, remap.data());
  result.indices = std::move(kept);
  keep_used(result.positions, remap, used);
  keep_used(result.normals, remap, used);
  keep_used(result.tangents, remap, used);
  keep_used(result.uvs[0], remap, used);
  keep_used(result.uvs[1], remap, used);
  keep_used(result.colors, remap, used);
  return result;
}

Model simplified(const Model& model, double share) {
  Model result;
  for (const ModelPart& part : model.parts) {
    result.parts.push_back(
        simplified(part, static_cast<std::size_t>(static_cast<double>(part.indices.size()) / 3 * share)));
  }
  return result;
}

}  // namespace croft
