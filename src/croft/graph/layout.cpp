#include "croft/graph/layout.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "croft/core/error.hpp"
#include "croft/core/hash.hpp"

namespace croft {

std::string_view kind_name(DataKind kind) {
  constexpr std::array<std::string_view, 3> kNames{"points", "raster", "table"};
  return kNames[static_cast<std::size_t>(kind)];
}

void Layout::include(const Layout& other) {
  for (const auto& [name, type] : other.attributes) {
    ValueType& ours = attributes.try_emplace(name, type).first->second;
    if (ours != type && (!is_numeric(ours) || !is_numeric(type))) {
      throw Error(fmt::format(R"(attribute "{}" is a {} on one wire and a {} on another; rename one of them)", name,
                              type_name(ours), type_name(type)));
    }
    ours = std::max(ours, type);
  }
  spill = {hull(spill.drift, other.spill.drift), std::max(spill.radius, other.spill.radius),
           std::max(spill.scale, other.spill.scale)};
  density += other.density;
  origins.insert(other.origins.begin(), other.origins.end());
  surfaces.insert(other.surfaces.begin(), other.surfaces.end());
}

void Layout::resalt(std::uint64_t salt) {
  std::set<std::uint64_t> renamed;
  for (const std::uint64_t origin : origins) {
    renamed.insert(combine(origin, salt));
  }
  origins = std::move(renamed);
}

}  // namespace croft
