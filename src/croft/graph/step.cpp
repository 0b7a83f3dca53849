#include "croft/graph/step.hpp"

#include <algorithm>

namespace croft {

const Link* Step::main_input() const {
  const auto found = std::ranges::find_if(inputs, &Link::main);
  return found != inputs.end() ? &*found : nullptr;
}

std::size_t Step::input_index(const Pin& pin) const {
  return static_cast<std::size_t>(std::ranges::find(inputs, &pin, &Link::pin) - inputs.begin());
}

std::size_t Step::output_index(const Pin& pin) const {
  const auto found = std::ranges::find(output_pins, &pin);
  ensure(found != output_pins.end(), "a node lists the outputs that it uses");
  return static_cast<std::size_t>(found - output_pins.begin());
}

}  // namespace croft
