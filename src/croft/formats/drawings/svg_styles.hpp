#pragma once

#include <map>
#include <pugixml.hpp>
#include <string>
#include <string_view>

#include "croft/core/rotation.hpp"

namespace croft {

/// As much of CSS as drawing programs use to hide and move things: rules for one id, class or kind of element.
class SvgStyles {
 public:
  void add_sheet(std::string sheet);

  /// From its style, a rule or its attribute. Empty if there is none; nothing is inherited.
  std::string_view of(pugi::xml_node element, const char* property) const;
  /// About its `transform-origin`. Throws an Error with no location.
  Affine transform_of(pugi::xml_node element, Vec2 viewport) const;

 private:
  std::string_view by_rule(const std::string& selector, std::string_view property) const;

  /// For each selector, its declarations.
  std::map<std::string, std::string> rules_;
};

}  // namespace croft
