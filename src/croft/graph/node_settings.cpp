#include "croft/graph/node_settings.hpp"

#include <algorithm>

namespace croft {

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

Random NodeSettings::random(std::string_view purpose) const { return node_random(world(), node_.salt, purpose); }

void NodeSettings::warn(const Pin& pin, std::string_view problem) const {
  surroundings_.reader().warn(about_node(node_.path, place(pin), {{}, std::string(problem)}));
}

Random node_random(const WorldSettings& world, std::uint64_t salt, std::string_view purpose) {
  return {combine(combine(combine(0, world.seed), salt), hash_text(purpose))};
}

}  // namespace croft
