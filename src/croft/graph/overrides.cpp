#include "croft/graph/overrides.hpp"

#include <numeric>

#include "croft/core/hash.hpp"

namespace croft {

std::uint64_t Override::hash() const {
  const auto fold = [](std::uint64_t hash, std::initializer_list<double> numbers) {
    return std::accumulate(numbers.begin(), numbers.end(), hash, combine_number);
  };
  const Vec2 place = to.value_or(Vec2{kInfinity, kInfinity});
  const std::uint64_t all =
      fold(combine(combine(id, (deleted ? 1 : 0) + (placed ? 2 : 0)), hash_text(asset)),
           {from.x, from.y, place.x, place.y, lift, turn.x, turn.y, turn.z, turn.w, scale.x, scale.y, scale.z});
  if (!pin) {
    return all;
  }
  const auto& [at, rotation, size] = pin->pose;
  return fold(combine(combine(all, hash_text(pin->asset)), content_hash(pin->attributes, 0)),
              {at.x, at.y, at.z, rotation.x, rotation.y, rotation.z, rotation.w, size.x, size.y, size.z,
               pin->above_ground.value_or(kInfinity)});
}

}  // namespace croft
