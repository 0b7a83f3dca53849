#include "croft/formats/drawings/svg_syntax.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <utility>

#include "croft/core/maths.hpp"
#include "croft/core/spelling.hpp"
#include "croft/core/text.hpp"

namespace croft {
namespace {

class SvgWords {
 public:
  explicit SvgWords(std::string_view text) : rest_(text) {}

  bool at_end() { return next().empty(); }
  bool has_number() { return next().find_first_of("+-.0123456789") == 0; }
  char letter() { return take(1)[0]; }
  /// All up to that letter, which is passed over.
  std::string_view until(char end) {
    const std::string_view part = take(next().find(end) + 1);
    return part.substr(0, part.size() - 1);
  }
  std::string_view rest() { return next(); }

  double number() {
    double value = 0;
    const std::string_view text = next();
    const auto read = std::from_chars(text.data() + (text.starts_with('+') ? 1 : 0), text.data() + text.size(), value);
    if (read.ec != std::errc() || !std::isfinite(value)) {
      refuse("a number");
    }
    rest_.remove_prefix(static_cast<std::size_t>(read.ptr - text.data()));
    return value;
  }
  /// Nothing need come between it and the next number.
  bool flag() {
    if (next().find_first_of("01") != 0) {
      refuse("0 or 1");
    }
    return letter() == '1';
  }
  Vec3 place(Vec3 from) {
    const double x = number();
    return from + Vec3{x, number(), 0};
  }

  [[noreturn]] void refuse(std::string_view wanted) {
    throw Error(fmt::format("{} should come {}; correct it, or save the drawing again", wanted,
                            at_end() ? "at its end" : "at " + in_quotes(rest_.substr(0, 20))));
  }

 private:
  std::string_view next() {
    rest_.remove_prefix(std::min(rest_.find_first_not_of(" \t\r\n,"), rest_.size()));
    return rest_;
  }
  std::string_view take(std::size_t count) {
    if (count == 0 || count > next().size()) {
      refuse("a bracket");
    }
    return std::exchange(rest_, rest_.substr(count)).substr(0, count);
  }

  std::string_view rest_;
};

// The conversion from ends to a centre is that of SVG 1.1, appendix F.6.5.
void draw_svg_arc(Vec3 from, SvgWords& words, Vec3 base, Pen& pen, Vec3& end) {
  const Vec3 radii = words.place({});
  const auto [sine, cosine] = maths::sin_cos_degrees(words.number());
  const bool is_large = words.flag();
  const bool sweeps = words.flag();
  end = words.place(base);
  if (radii.x == 0 || radii.y == 0 || end == from) {
    pen.line_to(end);
    return;
  }
  Vec3 u = Vec3{cosine, sine, 0} * std::abs(radii.x), v = Vec3{-sine, cosine, 0} * std::abs(radii.y);
  // Where the ellipse is a unit circle.
  Vec2 half{dot(from - end, u) / dot(u, u) / 2, dot(from - end, v) / dot(v, v) / 2};
  const double stretch = std::max(1.0, length(half));
  u = u * stretch;
  v = v * stretch;
  half = half * (1 / stretch);
  const Vec2 center =
      Vec2{half.y, -half.x} * (std::sqrt(std::max(0.0, 1 / dot(half, half) - 1)) * (is_large != sweeps ? 1 : -1));
  const Vec2 first = half - center, last = half * -1 - center;
  const double start = maths::atan2(first.y, first.x);
  double turn = maths::atan2(cross(first, last), dot(first, last));
  turn += sweeps ? (turn < 0 ? 2 * kPi : 0) : (turn > 0 ? -2 * kPi : 0);
  pen.arc_to(end, (from + end) * 0.5 + u * center.x + v * center.y, u, v, {start, start + turn});
}

class SvgPathDrawer {
 public:
  SvgPathDrawer(std::string_view data, Pen& pen) : words_(data), pen_(pen) {}

  void draw() {
    for (char command = 0; !words_.at_end();) {
      if (!words_.has_number()) {
        command = words_.rest().find_first_of("MmLlHhVvCcSsQqTtAaZz") == 0 ? words_.letter() : '\0';
      } else if (command == 'M' || command == 'm') {
        command = command == 'M' ? 'L' : 'l';
      } else if (command == 'Z' || command == 'z') {
        command = 0;
      }
      if (command == 0) {
        words_.refuse("a command such as M or L");
      }
      const char kind = static_cast<char>(command | ('a' - 'A'));
      apply(kind, command == kind ? here_ : Vec3{});
      previous_ = kind;
    }
  }

 private:
  void apply(char kind, Vec3 base) {
    if (kind == 'm') {
      pen_.move_to(start_ = here_ = words_.place(base));
    } else if (kind == 'z') {
      pen_.close();
      here_ = start_;
    } else if (kind == 'a') {
      draw_svg_arc(here_, words_, base, pen_, here_);
    } else if (kind == 'c' || kind == 's') {
      const Vec3 first = kind == 'c' ? words_.place(base) : mirrored_control("cs");
      control_ = words_.place(base);
      pen_.cubic_to(first, control_, here_ = words_.place(base));
    } else if (kind == 'q' || kind == 't') {
      control_ = kind == 'q' ? words_.place(base) : mirrored_control("qt");
      const Vec3 from = std::exchange(here_, words_.place(base));
      pen_.cubic_to(lerp(from, control_, 2.0 / 3), lerp(here_, control_, 2.0 / 3), here_);
    } else {
      here_.x = kind != 'v' ? base.x + words_.number() : here_.x;
      here_.y = kind != 'h' ? base.y + words_.number() : here_.y;
      pen_.line_to(here_);
    }
  }

  Vec3 mirrored_control(std::string_view after) const {
    return after.find(previous_) != std::string_view::npos ? here_ * 2 - control_ : here_;
  }

  SvgWords words_;
  Pen& pen_;
  Vec3 start_, here_, control_;
  char previous_ = 'm';
};

Affine svg_operation(const std::string& name, std::vector<double> n) {
  const std::size_t count = n.size();
  n.resize(6);
  const auto [sine, cosine] = maths::sin_cos_degrees(n[0]);
  if (name == "matrix" && count == 6) {
    return {.x = {n[0], n[1], 0}, .y = {n[2], n[3], 0}, .shift = {n[4], n[5], 0}};
  }
  if (name == "translate" && (count == 1 || count == 2)) {
    return {.shift = {n[0], n[1], 0}};
  }
  if (name == "scale" && (count == 1 || count == 2)) {
    return {.x = {n[0], 0, 0}, .y = {0, n[count - 1], 0}};
  }
  if (name == "rotate" && (count == 1 || count == 3)) {
    return Affine{.x = {cosine, sine, 0}, .y = {-sine, cosine, 0}, .shift = {n[1], n[2], 0}} *
           Affine{.shift = {-n[1], -n[2], 0}};
  }
  if ((name == "skewx" || name == "skewy") && count == 1 && cosine != 0) {
    return name == "skewx" ? Affine{.y = {sine / cosine, 1, 0}} : Affine{.x = {1, sine / cosine, 0}};
  }
  throw Error(fmt::format("there is no transform {} of {} numbers; correct it", in_quotes(name.substr(0, 20)), count));
}

}  // namespace

void draw_svg_path(std::string_view data, Pen& pen) { SvgPathDrawer(data == "none" ? "" : data, pen).draw(); }

std::vector<double> svg_numbers(std::string_view text) {
  std::vector<double> numbers;
  for (SvgWords words(text); !words.at_end();) {
    numbers.push_back(words.number());
    // As CSS writes them.
    for (const std::string_view unit : {"px", "deg"}) {
      words = SvgWords(words.rest().substr(words.rest().starts_with(unit) ? unit.size() : 0));
    }
  }
  return numbers;
}

Affine svg_transform(std::string_view text) {
  Affine all;
  for (SvgWords words(text == "none" ? "" : text); !words.at_end();) {
    const std::string name = in_lower_case(std::string(trimmed(words.until('('))));
    all = all * svg_operation(name, svg_numbers(words.until(')')));
  }
  return all;
}

std::optional<double> svg_length(std::string_view text, double whole) {
  SvgWords words(text);
  if (words.at_end() || text == "auto") {
    return std::nullopt;
  }
  const double number = words.number();
  const std::map<std::string, double> units{
      {"", 1},    {"px", 1},         {"in", 96},        {"pt", 96.0 / 72},  {"pc", 16},
      {"em", 16}, {"mm", 96 / 25.4}, {"cm", 96 / 2.54}, {"m", 96 / 0.0254}, {"%", whole / 100}};
  const auto unit = units.find(in_lower_case(std::string(trimmed(words.rest()))));
  if (unit == units.end()) {
    words.refuse("a unit such as px or mm");
  }
  return number * unit->second;
}

}  // namespace croft
