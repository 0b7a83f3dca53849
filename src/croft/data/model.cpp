#include "croft/data/model.hpp"

#include "croft/core/hash.hpp"

namespace croft {
namespace {

template <class T>
std::uint64_t hash_of_list(const std::vector<T>& list) {
  return hash_text({reinterpret_cast<const char*>(list.data()), list.size() * sizeof(T)});
}

}  // namespace

std::uint64_t content_hash(const Asset& asset) {
  std::uint64_t hash =
      combine(combine(hash_text(asset.name), hash_text(asset.marker)), content_hash(asset.properties, 0));
  hash = combine(hash, static_cast<std::uint64_t>(asset.collider));
  for (const ModelPart& part : asset.model.parts) {
    hash = combine(combine(hash, hash_of_list(part.positions)), hash_of_list(part.indices));
    hash = combine(hash, hash_text(part.material.surface));
  }
  return hash;
}

}  // namespace croft
