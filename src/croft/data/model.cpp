#include "croft/data/model.hpp"

#include <numeric>

#include "croft/core/hash.hpp"

namespace croft {
namespace {

template <class T>
std::uint64_t hash_of_list(const std::vector<T>& list) {
  return hash_text({reinterpret_cast<const char*>(list.data()), list.size() * sizeof(T)});
}

std::uint64_t hash_of_material(const Material& material) {
  std::uint64_t hash = combine(hash_text(material.name), hash_text(material.surface));
  const auto fold = [&](std::initializer_list<double> numbers) {
    hash = std::accumulate(numbers.begin(), numbers.end(), hash, combine_number);
  };
  const auto code = [](auto choice) { return static_cast<double>(choice); };
  fold({material.color[0], material.color[1], material.color[2], material.color[3], material.metallic,
        material.roughness, material.emissive.x, material.emissive.y, material.emissive.z, material.emissive_strength,
        material.alpha_cutoff, code(material.alpha), code(material.double_sided), code(material.unlit)});
  for (const TextureUse* use : material.maps()) {
    hash = combine(hash, use->texture ? hash_text(use->texture->bytes) : 0);
    if (use->texture) {
      fold({code(use->uv_set), use->offset.x, use->offset.y, use->rotation, use->scale.x, use->scale.y, use->strength,
            code(use->texture->wrap_u), code(use->texture->wrap_v), code(use->texture->nearest)});
    }
  }
  return hash;
}

}  // namespace

std::uint64_t content_hash(const Asset& asset) {
  std::uint64_t hash =
      combine(combine(hash_text(asset.name), hash_text(asset.marker)), content_hash(asset.properties, 0));
  hash = combine(hash, static_cast<std::uint64_t>(asset.collider));
  for (const ModelPart& part : asset.model.parts) {
    hash = combine(combine(hash, hash_of_list(part.positions)), hash_of_list(part.indices));
    hash = combine(combine(hash, hash_of_list(part.normals)), hash_of_list(part.colors));
    hash = combine(combine(hash, hash_of_list(part.uvs[0])), hash_of_list(part.uvs[1]));
    hash = combine(hash, hash_of_material(part.material));
  }
  return hash;
}

}  // namespace croft
