#include "croft/graph/step.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "croft/core/spelling.hpp"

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

Diagnostic about_node(std::string_view node, const Location& place, const Diagnostic& problem) {
  if (problem.where.line == 0) {
    return {place, fmt::format("node {}: {}", in_quotes(node), problem.text())};
  }
  // A node that reads another passes on that one's problem.
  const bool named = problem.message.starts_with("node \"");
  return named ? problem : Diagnostic{problem.where, fmt::format("node {}: {}", in_quotes(node), problem.message)};
}

std::optional<std::string> node_of(const Diagnostic& problem) {
  constexpr std::string_view kOpening = "node \"";
  const std::size_t end = problem.message.find("\": ", kOpening.size());
  if (!problem.message.starts_with(kOpening) || end == std::string::npos) {
    return std::nullopt;
  }
  return problem.message.substr(kOpening.size(), end - kOpening.size());
}

}  // namespace croft
