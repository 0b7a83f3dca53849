#include "croft/graph/node_settings.hpp"

#include <algorithm>

#include "croft/core/spelling.hpp"
#include "croft/graph/world_settings.hpp"

namespace croft {
namespace {

Randoms randoms_of(const WorldSettings& world, std::uint64_t salt) { return {combine(combine(0, world.seed), salt)}; }

}  // namespace

Setting NodeSettings::setting(const Pin& pin) const {
  if (const auto found = node_.given.find(&pin); found != node_.given.end()) {
    return found->second;
  }
  std::optional<Setting> initial = initial_setting(pin);
  ensure(initial.has_value(), "a node reads a parameter with no initial value only if it is given");
  initial->key = pin.name;
  initial->where = node_.where;
  return *initial;
}

Location NodeSettings::place(const Pin& pin) const { return given(pin) ? node_.given.at(&pin).where : node_.where; }

std::size_t NodeSettings::choice_index(const Pin& pin) const {
  return static_cast<std::size_t>(std::ranges::find(pin.choices, setting(pin).text) - pin.choices.begin());
}

Randoms NodeSettings::randoms() const { return randoms_of(surroundings_.world(), node_.salt); }

Metres NodeSettings::world_spacing() const { return surroundings_.world().spacing; }

const MapSystem& NodeSettings::world_map() const {
  const MapSystem& map = surroundings_.world().map;
  Signature signature = Signature().add(static_cast<std::uint64_t>(map.kind)).add(map.epsg).add_number(map.meridian);
  surroundings_.note(signature.add_number(map.false_origin.x).add_number(map.false_origin.y).low);
  return map;
}

Region NodeSettings::area(const Param<Region>& pin) const {
  const Region area = value_or(pin, surroundings_.world().bounds);
  if (area == kEverywhere) {
    fail(pin, in_quotes(pin.name) +
                  " is missing, and the world has no bounds to stand in; add it, as [west, south, east, north]");
  }
  surroundings_.note(
      Signature().add_number(area.west).add_number(area.south).add_number(area.east).add_number(area.north).low);
  return area;
}

bool NodeSettings::meets_bounds(const Region& region) const {
  return !overlap(region, surroundings_.world().bounds).empty();
}

const Asset& NodeSettings::asset(std::string_view name, const Location& place) const {
  const std::vector<Asset>& all = surroundings_.world().assets;
  const auto found = std::ranges::find(all, name, &Asset::name);
  if (found == all.end()) {
    std::vector<std::string> names(all.size());
    std::ranges::transform(all, names.begin(), &Asset::name);
    throw Error(place, "there is no asset " + in_quotes(name) + "; " +
                           (names.empty() ? "declare it under [assets]" : suggest(name, names)));
  }
  surroundings_.note(content_hash(*found));
  return *found;
}

const std::vector<Asset>& NodeSettings::assets() const {
  for (const Asset& asset : surroundings_.world().assets) {
    surroundings_.note(content_hash(asset));
  }
  return surroundings_.world().assets;
}

const std::vector<TerrainMaterial>& NodeSettings::materials() const {
  for (const TerrainMaterial& material : surroundings_.world().materials) {
    surroundings_.note(combine(hash_text(material.material.name), hash_text(material.material.surface)));
  }
  return surroundings_.world().materials;
}

const FileView& NodeSettings::files() const { return surroundings_.world().files; }

void NodeSettings::warn(const Pin& pin, std::string_view problem) const {
  surroundings_.reader().warn(about_node(node_.path, place(pin), {{}, std::string(problem)}));
}

Random node_random(const WorldSettings& world, std::uint64_t salt, std::string_view purpose) {
  return randoms_of(world, salt)(purpose);
}

}  // namespace croft
