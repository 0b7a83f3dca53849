#include "croft/graph/setting_color.hpp"

#include <fmt/core.h>

#include <charconv>

#include "croft/core/srgb.hpp"
#include "croft/graph/parameters.hpp"

namespace croft {
namespace {

constexpr Param<Vec3> kShownColor{"color", "", {.min = 0, .max = 1}};

Vec3 shown_color(const Setting& color) {
  if (!color.is_text()) {
    return read_setting(kShownColor, color);
  }
  const std::string& text = color.text;
  unsigned bits = 0;
  const bool shaped = (text.size() == 7 || text.size() == 4) && text[0] == '#';
  if (!shaped ||
      std::from_chars(text.data() + 1, text.data() + text.size(), bits, 16).ptr != text.data() + text.size()) {
    throw Error(color.where,
                fmt::format(R"("color" is {}; write "#rrggbb", or [red, green, blue] from 0 to 1)", color.written()));
  }
  const unsigned width = text.size() == 7 ? 8 : 4;
  const unsigned full = (1U << width) - 1;
  const auto channel = [&](unsigned place) { return static_cast<double>(bits >> (place * width) & full) / full; };
  return {channel(2), channel(1), channel(0)};
}

}  // namespace

Vec3 linear_color(const Setting& color) {
  const Vec3 shown = shown_color(color);
  return {linear_from_srgb(shown.x), linear_from_srgb(shown.y), linear_from_srgb(shown.z)};
}

}  // namespace croft
