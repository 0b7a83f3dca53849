#include "croft/formats/drawings/svg_styles.hpp"

#include <algorithm>

#include "croft/core/text.hpp"
#include "croft/formats/drawings/svg_syntax.hpp"

namespace croft {
namespace {

std::string_view take_until(std::string_view& text, char mark) {
  const std::string_view part = text.substr(0, text.find(mark));
  text.remove_prefix(std::min(part.size() + 1, text.size()));
  return trimmed(part);
}

// The last in a list such as "fill:none; display:none !important".
std::string_view declared_in(std::string_view declarations, std::string_view property) {
  std::string_view found;
  while (!declarations.empty()) {
    if (std::string_view one = take_until(declarations, ';'); take_until(one, ':') == property) {
      found = take_until(one, '!');
    }
  }
  return found;
}

double origin_along(std::string_view word, double whole) {
  if (word.empty() || word == "center") {
    return whole / 2;
  }
  if (word == "left" || word == "top") {
    return 0;
  }
  return word == "right" || word == "bottom" ? whole : svg_length(word, whole).value_or(0);
}

}  // namespace

void SvgStyles::add_sheet(std::string sheet) {
  for (std::size_t start = 0; (start = sheet.find("/*", start)) != std::string::npos;) {
    const std::size_t end = std::min(sheet.find("*/", start + 2), sheet.size() - 2) + 2;
    sheet.replace(start, end - start, end - start, ' ');
  }
  std::ranges::replace_if(sheet, [](char letter) { return letter == '\n' || letter == '\t'; }, ' ');
  for (std::string_view rest = sheet; !rest.empty();) {
    std::string_view declarations = take_until(rest, '}'), selectors = take_until(declarations, '{');
    while (!selectors.empty()) {
      rules_[std::string(take_until(selectors, ','))].append(declarations) += ';';
    }
  }
}

std::string_view SvgStyles::by_rule(const std::string& selector, std::string_view property) const {
  const auto rule = rules_.find(selector);
  return rule != rules_.end() ? declared_in(rule->second, property) : "";
}

std::string_view SvgStyles::of(pugi::xml_node element, const char* property) const {
  std::string_view found = declared_in(element.attribute("style").value(), property);
  found = found.empty() ? by_rule(std::string("#") + element.attribute("id").value(), property) : found;
  for (std::string_view classes = element.attribute("class").value(); found.empty() && !classes.empty();) {
    found = by_rule("." + std::string(take_until(classes, ' ')), property);
  }
  found = found.empty() ? by_rule(element.name(), property) : found;
  return found.empty() ? element.attribute(property).value() : found;
}

Affine SvgStyles::transform_of(pugi::xml_node element, Vec2 viewport) const {
  const Affine map = svg_transform(of(element, "transform"));
  if (map.x == Vec3{1, 0, 0} && map.y == Vec3{0, 1, 0}) {
    return map;
  }
  if (const std::string_view box = of(element, "transform-box"); !box.empty() && box != "view-box") {
    throw Error("a transform about its own box is not supported; apply the transform to its points, and save again");
  }
  std::string_view down = trimmed(of(element, "transform-origin")), across = take_until(down, ' ');
  down = trimmed(down);
  down = take_until(down, ' ');
  if (across.empty()) {
    return map;
  }
  if (across == "top" || across == "bottom" || down == "left" || down == "right") {
    std::swap(across, down);
  }
  const Vec3 origin{origin_along(across, viewport.x), origin_along(down, viewport.y), 0};
  return Affine{.shift = origin} * map * Affine{.shift = -origin};
}

}  // namespace croft
