#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "croft/world/rules/rule_writer.hpp"

namespace croft::drawing {

/// A preset, a subgraph or a prefab that can be put into a world with no wiring by hand.
struct Offer {
  /// What it is given: a mask, curves or points. An assembly takes nothing, and its points are copied.
  enum class Takes : std::uint8_t { area, curve, point, nothing };

  std::string type;
  std::string doc;
  Takes takes = Takes::area;
  /// The input for that.
  std::string input;
  bool is_preset = false;
};

/// Those whose other required inputs are all rasters, which are given the ground.
std::vector<Offer> offers_in(const WrittenWorld& world);
std::optional<Offer> offer_of(const WrittenWorld& world, const std::string& type);

/// Adds a node of the offer's type with those settings. It stands on the ground, the ground that it reshapes takes the
/// terrain's place, and its points or meshes are built. Returns its name.
std::string add_use(RuleWriter& rules, const Offer& offer, const std::string& wanted, std::vector<Setting> settings);
/// The same, along the curves of a wire.
std::string add_use_along(RuleWriter& rules, const Offer& offer, const std::string& wanted, const Setting& curves);
/// The output that is the reshaped ground, which has the name of its input; or null.
const Pin* reshaped_ground_of(const WrittenNode& use);

}  // namespace croft::drawing
