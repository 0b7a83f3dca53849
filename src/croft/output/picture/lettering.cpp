#include "croft/output/picture/lettering.hpp"

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

namespace croft {
namespace {

/// Strokes with spaces between. Each is pairs of digits, x to the right and y down, where a digit is 8 tall. A stroke
/// joins its first and last points, and curves past the others.
struct Glyph {
  char letter = ' ';
  double advance = 3;
  std::string_view strokes;
};

constexpr std::array kGlyphs{
    Glyph{'0', 6, "204044482808040020"},
    Glyph{'1', 6, "1230 3038"},
    Glyph{'2', 6, "0200404308 0848"},
    Glyph{'3', 6, "0110404424 2444481807"},
    Glyph{'4', 6, "3006 0646 3038"},
    Glyph{'5', 6, "4000 0004 041343481807"},
    Glyph{'6', 6, "30010506084843130405"},
    Glyph{'7', 6, "0040 4018"},
    Glyph{'8', 6, "240400404424 240408484424"},
    Glyph{'9', 6, "18474342400005354443"},
    Glyph{'.', 2.4, "0808"},
    Glyph{'+', 6, "0545 2327"},
    Glyph{'-', 5, "0535"},
    Glyph{'e', 6, "0545 454303083847"},
    Glyph{'k', 5.6, "0008 3306 1548"},
    Glyph{'m', 8, "0308 0513333538 3543636568"},
};

Glyph glyph_of(char character) {
  const std::size_t place = std::ranges::find(kGlyphs, character, &Glyph::letter) - kGlyphs.begin();
  return place < kGlyphs.size() ? kGlyphs[place] : Glyph{};
}

/// Rounded by cutting its corners three times (Chaikin 1974).
std::vector<Vec2> stroke_points(std::string_view stroke) {
  std::vector<Vec2> points;
  for (std::size_t at = 0; at + 1 < stroke.size(); at += 2) {
    points.push_back({static_cast<double>(stroke[at] - '0'), static_cast<double>(stroke[at + 1] - '0')});
  }
  for (int round = 0; round < 3; ++round) {
    std::vector<Vec2> cut{points.front()};
    for (std::size_t at = 0; at + 1 < points.size(); ++at) {
      cut.push_back(points[at] * 0.75 + points[at + 1] * 0.25);
      cut.push_back(points[at] * 0.25 + points[at + 1] * 0.75);
    }
    cut.push_back(points.back());
    points = std::move(cut);
  }
  return points;
}

using PenLines = std::vector<std::pair<Vec2, Vec2>>;

PenLines lines_of(std::string_view strokes) {
  PenLines lines;
  for (std::size_t start = 0; start < strokes.size();) {
    const std::size_t end = std::min(strokes.find(' ', start), strokes.size());
    const std::vector<Vec2> points = stroke_points(strokes.substr(start, end - start));
    for (std::size_t at = 0; at + 1 < points.size(); ++at) {
      lines.emplace_back(points[at], points[at + 1]);
    }
    start = end + 1;
  }
  return lines;
}

double distance_to_lines(Vec2 place, const PenLines& lines) {
  double least = kInfinity;
  for (const auto& [from, to] : lines) {
    const Vec2 line = to - from;
    const double along = std::clamp(dot(place - from, line) / std::max(dot(line, line), 1e-12), 0.0, 1.0);
    least = std::min(least, length(place - from - line * along));
  }
  return least;
}

}  // namespace

void blend_ink(Pixel& pixel, Pixel ink, double cover) {
  const double share = std::clamp(cover, 0.0, 1.0) * ink.alpha / 255;
  const auto blend = [share](int under, int over) {
    return static_cast<std::uint8_t>(std::round(under + (over - under) * share));
  };
  pixel = {blend(pixel.red, ink.red), blend(pixel.green, ink.green), blend(pixel.blue, ink.blue)};
}

double lettering_width(std::string_view text, double size) {
  double width = -2;  // No gap follows the last letter.
  for (const char character : text) {
    width += glyph_of(character).advance;
  }
  return width * size / 8;
}

void letter(Image& image, std::string_view text, Vec2 corner, double size, Pixel ink) {
  const double unit = size / 8;
  for (const char character : text) {
    const Glyph glyph = glyph_of(character);
    const PenLines lines = lines_of(glyph.strokes);
    const double pen_radius = character == '.' ? 0.75 : 0.52;
    const int bottom = std::min(image.height, static_cast<int>(corner.y + 10 * unit));
    const int right = std::min(image.width, static_cast<int>(corner.x + glyph.advance * unit));
    for (int y = std::max(0, static_cast<int>(corner.y - 2 * unit)); y < bottom; ++y) {
      for (int x = std::max(0, static_cast<int>(corner.x - 2 * unit)); x < right; ++x) {
        const double distance = distance_to_lines((Vec2{x + 0.5, y + 0.5} - corner) * (1 / unit), lines);
        blend_ink(image.at(x, y), ink, 0.5 + (pen_radius - distance) * unit);
      }
    }
    corner.x += glyph.advance * unit;
  }
}

}  // namespace croft
