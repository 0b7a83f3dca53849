#include "croft/output/picture/legend.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numbers>
#include <optional>

#include "croft/core/maths.hpp"
#include "croft/output/picture/color.hpp"
#include "croft/output/picture/lettering.hpp"

namespace croft {
namespace {

constexpr Pixel kPanelInk{18, 22, 28, 190};
constexpr Pixel kLetterInk{245, 245, 240};

/// A dark card in a bottom corner, for a line of text over a bar. All in pixels.
struct Panel {
  int size = 0;             ///< The height of a digit, and the unit of the layout.
  int left = 0, width = 0;  ///< Of the bar.
  int text_top = 0, bar_top = 0;
};

int digit_size(const Image& image) { return std::max(8, std::min(image.width, 2 * image.height) / 110); }

/// Draws it, unless it would take more than half of the picture's width or height.
std::optional<Panel> draw_panel(Image& image, int bar_width, bool on_right) {
  const int size = digit_size(image);
  const int width = bar_width + 2 * size;
  const int height = 4 * size;
  if (2 * (width + size) > image.width || 2 * (height + size) > image.height) {
    return std::nullopt;
  }
  const int left = on_right ? image.width - size - width : size;
  const int top = image.height - size - height;
  const double radius = size / 2.0;
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) {
      const Vec2 into_corner{std::max(0.0, radius - 0.5 - std::min(x, width - 1 - x)),
                             std::max(0.0, radius - 0.5 - std::min(y, height - 1 - y))};
      blend_ink(image.at(left + x, top + y), kPanelInk, 0.5 + radius - length(into_corner));
    }
  }
  return Panel{size, left + size, bar_width, top + size * 4 / 5, top + size * 5 / 2};
}

void draw_bar_column(Image& image, const Panel& panel, int x, Pixel ink) {
  for (int y = 0; y < panel.size * 2 / 3; ++y) {
    image.at(panel.left + x, panel.bar_top + y) = ink;
  }
}

void draw_labels(Image& image, const Panel& panel, const std::array<std::string, 2>& labels) {
  const double top = panel.text_top;
  letter(image, labels[0], {panel.left + 1.0, top}, panel.size, kLetterInk);
  letter(image, labels[1], {panel.left + panel.width - 1 - lettering_width(labels[1], panel.size), top}, panel.size,
         kLetterInk);
}

}  // namespace

Metres round_length(Metres limit) {
  const double power = maths::pow(10, std::floor(maths::log(limit) / std::numbers::ln10 + 1e-9));
  if (limit >= 5 * power) {
    return 5 * power;
  }
  return limit >= 2 * power ? 2 * power : power;
}

std::array<std::string, 2> range_labels(Range values) {
  for (int digits = 4;; ++digits) {
    const auto label = [digits](double value) {
      const bool whole = std::fabs(value) >= 9999 && std::fabs(value) < 1e9 && digits == 4;
      return whole ? fmt::format("{:.0f}", value) : fmt::format("{:.{}g}", value, digits);
    };
    if (label(values.low) != label(values.high) || values.low == values.high) {
      return {label(values.low), label(values.high)};
    }
  }
}

void draw_scale_bar(Image& image, Metres pixel) {
  const Metres span = round_length(pixel * std::max(image.width / 4, 1));
  const std::string label = span >= 1000 ? fmt::format("{:g} km", span / 1000) : fmt::format("{:g} m", span);
  const int width = static_cast<int>(std::round(span / pixel));
  const int size = digit_size(image);
  if (width < lettering_width(label, size) + size) {
    return;
  }
  if (const auto panel = draw_panel(image, width, false)) {
    const int parts = label[0] == '2' ? 4 : 5;
    for (int x = 0; x < width; ++x) {
      draw_bar_column(image, *panel, x, x * parts / width % 2 == 0 ? kLetterInk : Pixel{125, 130, 136});
    }
    draw_labels(image, *panel, {"0", label});
  }
}

void draw_heat_legend(Image& image, Range values) {
  const std::array<std::string, 2> labels = range_labels(values);
  const int size = digit_size(image);
  const int width =
      std::max(image.width / 6, static_cast<int>(lettering_width(labels[0] + labels[1], size)) + 2 * size);
  if (const auto panel = draw_panel(image, width, true)) {
    for (int x = 0; x < width; ++x) {
      draw_bar_column(image, *panel, x, to_pixel(heat_color(values.high > values.low ? x / (width - 1.0) : 0.5)));
    }
    draw_labels(image, *panel, labels);
  }
}

}  // namespace croft
