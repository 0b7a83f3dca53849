#include "croft/graph/node.hpp"

#include <fmt/core.h>

#include "croft/core/spelling.hpp"

namespace croft {

std::vector<const Pin*> NodeType::pins_in_role(Pin::Role role) const {
  std::vector<const Pin*> found;
  for (const Pin& pin : pins) {
    if (pin.role == role) {
      found.push_back(&pin);
    }
  }
  return found;
}

const Pin* NodeType::find_setting(std::string_view key) const {
  for (const Pin& pin : pins) {
    if (pin.name == key && pin.role != Pin::Role::output) {
      return &pin;
    }
  }
  return key == kBypass.name ? &kBypass : key == kLoop.name ? static_cast<const Pin*>(&kLoop) : nullptr;
}

const NodeType& find_node_type(NodeTypes types, std::string_view name) {
  std::vector<std::string> names;
  for (const NodeType* known : types) {
    if (known->name == name) {
      return *known;
    }
    names.emplace_back(known->name);
  }
  throw Error(fmt::format("there is no node type {}; {}", in_quotes(name), suggest(name, names)));
}

}  // namespace croft
