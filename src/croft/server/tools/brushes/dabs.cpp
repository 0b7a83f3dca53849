#include "croft/server/tools/brushes/dabs.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

namespace croft::server {

std::vector<Brush> brushes_from(const Json& command) {
  constexpr std::size_t kMostDabs = 1000;
  Brush brush{.kind = static_cast<BrushKind>(word_from(command.at("kind"), "brush", kBrushNames))};
  brush.radius = command.value("radius", brush.radius);
  brush.strength = command.value("strength", brush.strength);
  brush.falloff = command.value("falloff", brush.falloff);
  brush.value = command.contains("value") ? std::optional(command["value"].get<double>()) : std::nullopt;
  std::vector<Brush> brushes;
  for (const Json& dab : command.at("dabs")) {
    brushes.emplace_back(brush).through = {vec2_from(dab)};
  }
  if (brushes.empty() || brushes.size() > kMostDabs) {
    throw Error(fmt::format("there are {} dabs; give from 1 to {} at once", brushes.size(), kMostDabs));
  }
  return brushes;
}

}  // namespace croft::server
