#include <fmt/core.h>

#include <algorithm>
#include <pugixml.hpp>
#include <set>

#include "croft/core/maths.hpp"
#include "croft/core/text.hpp"
#include "croft/formats/drawings/svg_styles.hpp"
#include "croft/formats/drawings/svg_syntax.hpp"

namespace croft {
namespace {

using pugi::xml_node;

constexpr int kDeepestSvg = 200;
// In vertices, for each shape, group or clone.
constexpr std::size_t kCostOfAnElement = 10;
constexpr Metres kSvgPixel = 0.0254 / 96;

std::string_view without_prefix(std::string_view name) { return name.substr(name.find(':') + 1); }

// What the user called it. Inkscape's own ids, such as "g812" or "path4-1", say nothing.
std::string label_of(xml_node element) {
  for (const char* key : {"inkscape:label", "data-name", "serif:id"}) {
    if (const pugi::xml_attribute label = element.attribute(key); !label.empty()) {
      return label.value();
    }
  }
  const std::string_view id = element.attribute("id").value(), name = without_prefix(element.name());
  const bool is_made_up =
      id.starts_with(name) && id.find_first_not_of("0123456789-", name.size()) == std::string_view::npos;
  return std::string(is_made_up ? "" : id);
}

bool is_svg_shape(std::string_view name) {
  static const std::set<std::string_view> shapes{"path", "line", "polyline", "polygon", "rect", "circle", "ellipse"};
  return shapes.contains(name);
}

bool is_svg_group(std::string_view name, bool is_cloned) {
  return name == "g" || name == "a" || name == "switch" || name == "use" || name == "svg" ||
         (name == "symbol" && is_cloned);
}

class SvgReader {
 public:
  SvgReader(const std::string& text, Location file) : file_(std::move(file)) {
    for (std::size_t at = text.find('\n'); at != std::string::npos; at = text.find('\n', at + 1)) {
      line_ends_.push_back(static_cast<std::ptrdiff_t>(at));
    }
    if (const pugi::xml_parse_result parsed =
            document_.load_buffer(text.data(), text.size(), pugi::parse_default, pugi::encoding_utf8);
        parsed.status != pugi::status_ok) {
      throw Error(place(parsed.offset),
                  fmt::format("this is not valid XML ({}); copy or save it again", parsed.description()));
    }
    document_.find_node([&](xml_node element) {
      by_id_.emplace(element.attribute("id").value(), element);
      if (without_prefix(element.name()) == "style") {
        styles_.add_sheet(element.text().get());
      }
      return false;
    });
  }

  Drawing read(const DrawingOptions& options) {
    const xml_node root = document_.document_element();
    if (without_prefix(root.name()) != "svg") {
      throw Error(file_,
                  fmt::format("is XML of the kind <{}>, not an SVG; convert it, as with `ogr2ogr out.geojson FILE`",
                              root.name()));
    }
    at(root, [&] {
      DrawingBudget::foresee(least_cost(root, false, 0));
      add_children(root, page_of(root, options));
    });
    return std::move(drawing_);
  }

 private:
  struct Context {
    Affine map;
    Vec2 viewport;
    DrawnLabels labels;
    bool even_odd = false, invisible = false;
    /// Inside a clone with no id, ids do not tell shapes apart.
    bool has_key = true;
    int depth = 0;
  };

  Location place(std::ptrdiff_t offset) const {
    return {file_.file, 1 + static_cast<int>(std::ranges::lower_bound(line_ends_, offset) - line_ends_.begin())};
  }

  void at(xml_node element, const std::function<void()>& work) const {
    try {
      work();
    } catch (const Error& error) {
      if (error.diagnostics()[0].where.line > 0) {
        throw;
      }
      throw Error(place(element.offset_debug()), fmt::format("in <{}>, {}", element.name(), error.what()));
    }
  }

  static std::optional<Region> view_box_of(xml_node element) {
    const std::vector<double> n = svg_numbers(element.attribute("viewBox").value());
    return n.size() == 4 && n[2] > 0 && n[3] > 0 ? std::optional(Region{n[0], n[1], n[0] + n[2], n[1] + n[3]})
                                                 : std::nullopt;
  }

  // The bottom left corner of the page is the origin, and up is north.
  Context page_of(xml_node root, const DrawingOptions& options) {
    const std::optional<Region> box = view_box_of(root);
    const Vec2 whole = box ? Vec2{box->width(), box->height()} : Vec2{};
    const Vec2 pixels{svg_length(root.attribute("width").value(), whole.x).value_or(0),
                      svg_length(root.attribute("height").value(), whole.y).value_or(0)};
    const Region page = box.value_or(Region{0, 0, pixels.x, pixels.y});
    double zoom = kInfinity;
    for (const double share : {pixels.x / page.width(), pixels.y / page.height()}) {
      zoom = share > 0 ? std::min(zoom, share) : zoom;
    }
    const double unit = drawing_.unit =
        options.unit.value_or(kSvgPixel * (zoom < kInfinity ? zoom : 1)) * options.scale;
    return {{.x = {unit, 0, 0}, .y = {0, -unit, 0}, .shift = {-page.west * unit, page.north * unit, 0}},
            {page.width(), page.height()}};
  }

  static double length_of(xml_node element, const char* key, const Context& context, double otherwise = 0) {
    const std::string_view name = key;
    const bool is_upright = name == "height" || name.find('y') != std::string_view::npos;
    return svg_length(element.attribute(key).value(), is_upright ? context.viewport.y : context.viewport.x)
        .value_or(otherwise);
  }

  // Of an <svg> inside another, or of a <symbol> where `sized` uses it.
  static void enter_viewport(xml_node element, xml_node sized, Context& context) {
    const auto side = [&](const char* key, double whole) {
      return length_of(sized, key, context, length_of(element, key, context, whole));
    };
    const Vec2 size{side("width", context.viewport.x), side("height", context.viewport.y)};
    const Region box = view_box_of(element).value_or(Region{0, 0, size.x, size.y});
    const std::string fit = element.attribute("preserveAspectRatio").value();
    const auto has = [&](const char* word) { return fit.find(word) != std::string::npos; };
    Vec2 zoom = box.empty() ? Vec2{1, 1} : Vec2{size.x / box.width(), size.y / box.height()};
    if (!has("none")) {
      zoom.x = zoom.y = has("slice") ? std::max(zoom.x, zoom.y) : std::min(zoom.x, zoom.y);
    }
    const Vec2 spare{(size.x - box.width() * zoom.x) * (has("xMin")   ? 0
                                                        : has("xMax") ? 1
                                                                      : 0.5),
                     (size.y - box.height() * zoom.y) * (has("YMin")   ? 0
                                                         : has("YMax") ? 1
                                                                       : 0.5)};
    const Vec3 shift{length_of(element, "x", context) + spare.x - box.west * zoom.x,
                     length_of(element, "y", context) + spare.y - box.south * zoom.y, 0};
    context.map = context.map * Affine{.x = {zoom.x, 0, 0}, .y = {0, zoom.y, 0}, .shift = shift};
    context.viewport = {box.width(), box.height()};
  }

  xml_node original_of(xml_node clone) const {
    const std::string target = clone.attribute("href").as_string(clone.attribute("xlink:href").value());
    const auto original = target.size() > 1 && target[0] == '#' ? by_id_.find(target.substr(1)) : by_id_.end();
    return original != by_id_.end() ? original->second : xml_node();
  }

  // What drawing it is sure to take, found by reading each original once.
  double least_cost(xml_node element, bool is_cloned, int depth) {
    const std::string_view name = without_prefix(element.name());
    if (!is_svg_group(name, is_cloned) || depth > kDeepestSvg) {
      return is_svg_shape(name) ? kCostOfAnElement : 1;
    }
    double cost = kCostOfAnElement;
    if (name == "use") {
      const auto [known, is_new] = original_costs_.try_emplace(original_of(element));
      if (is_new) {
        known->second = least_cost(known->first, true, depth + 1);
      }
      return cost + known->second;
    }
    for (const xml_node child : element.children()) {
      cost += least_cost(child, false, depth + 1);
    }
    return cost;
  }

  void add_children(xml_node parent, const Context& context) {
    for (const xml_node child : parent.children()) {
      if (child.type() == pugi::node_element) {
        at(child, [&] { add_element(child, context); });
      }
    }
  }

  void inherit(xml_node element, Context& context) {
    budget_.spend(kCostOfAnElement + context.labels.tags.size());
    if (++context.depth > kDeepestSvg) {
      throw Error(
          fmt::format("groups or clones are nested more than {} deep, or use themselves; ungroup them", kDeepestSvg));
    }
    context.map = context.map * styles_.transform_of(element, context.viewport);
    context.labels.hidden |= styles_.of(element, "display") == "none";
    if (const std::string_view visibility = styles_.of(element, "visibility"); !visibility.empty()) {
      context.invisible = visibility == "hidden" || visibility == "collapse";
    }
    if (const std::string_view rule = styles_.of(element, "fill-rule"); !rule.empty()) {
      context.even_odd = rule == "evenodd";
    }
  }

  void add_element(xml_node element, Context context, xml_node user = {}) {
    const std::string_view name = without_prefix(element.name());
    if (name == "text" || name == "image" || name == "flowRoot") {
      ++drawing_.left_out[std::string(name)];
    } else if (is_svg_shape(name)) {
      inherit(element, context);
      add_shape(element, name, std::move(context));
    } else if (is_svg_group(name, !user.empty())) {
      inherit(element, context);
      if (const std::string label = label_of(element); !label.empty()) {
        context.labels.tags.push_back(label);
        context.labels.properties.emplace("layer", label);
      }
      if (name == "svg" || name == "symbol") {
        enter_viewport(element, user, context);
      }
      name == "use" ? add_clone(element, std::move(context)) : add_children(element, context);
    }
  }

  void add_clone(xml_node element, Context context) {
    const xml_node original = original_of(element);
    if (original.empty()) {
      ++drawing_.left_out["clone of something that is not in the file"];
      return;
    }
    context.map =
        context.map * Affine{.shift = {length_of(element, "x", context), length_of(element, "y", context), 0}};
    context.has_key &= *element.attribute("id").value() != 0;
    context.labels.key += fmt::format("{}/", element.attribute("id").value());
    at(original, [&] { add_element(original, context, element); });
  }

  static void draw_rectangle(xml_node element, const Context& context, Pen& pen) {
    const auto size = [&](const char* key, double otherwise = 0) {
      return length_of(element, key, context, otherwise);
    };
    const Vec3 half{size("width") / 2, size("height") / 2, 0}, middle = Vec3{size("x"), size("y"), 0} + half;
    if (half.x <= 0 || half.y <= 0) {
      return;
    }
    Vec3 round{std::min(size("rx", size("ry")), half.x), std::min(size("ry", size("rx")), half.y), 0};
    round = round.x > 0 && round.y > 0 ? round : Vec3{};
    constexpr std::array<Vec3, 5> kWays{{{-1, 0, 0}, {0, -1, 0}, {1, 0, 0}, {0, 1, 0}, {-1, 0, 0}}};
    for (std::size_t corner = 0; corner < 4; ++corner) {
      const Vec3 from = kWays.at(corner), to = kWays.at(corner + 1), center = middle + (half - round) * (from + to);
      corner == 0 ? pen.move_to(center + round * from) : pen.line_to(center + round * from);
      if (round.x > 0) {
        pen.arc_to(center + round * to, center, round * from, round * to, {0, kPi / 2});
      }
    }
    pen.close();
  }

  static void draw(xml_node element, std::string_view name, const Context& context, Pen& pen) {
    const auto size = [&](const char* key, double otherwise = 0) {
      return length_of(element, key, context, otherwise);
    };
    if (name == "path") {
      draw_svg_path(element.attribute("d").value(), pen);
    } else if (name == "rect") {
      draw_rectangle(element, context, pen);
    } else if (name == "line") {
      pen.move_to({size("x1"), size("y1"), 0});
      pen.line_to({size("x2"), size("y2"), 0});
    } else if (name.starts_with("poly")) {
      const std::vector<double> n = svg_numbers(element.attribute("points").value());
      for (std::size_t at = 0; at + 1 < n.size(); at += 2) {
        at == 0 ? pen.move_to({n[0], n[1], 0}) : pen.line_to({n[at], n[at + 1], 0});
      }
      if (name == "polygon") {
        pen.close();
      }
    } else if (const Vec2 radii{size("r", size("rx", size("ry"))), size("r", size("ry", size("rx")))};
               radii.x > 0 && radii.y > 0) {
      pen.arc({size("cx"), size("cy"), 0}, {radii.x, 0, 0}, {0, radii.y, 0}, {0, 2 * kPi});
    }
  }

  void add_shape(xml_node element, std::string_view name, Context context) {
    Pen pen(context.map, budget_);
    draw(element, name, context, pen);
    DrawnLabels& labels = context.labels;
    const std::string id = element.attribute("id").value();
    labels.key = id.empty() || !context.has_key ? "" : labels.key + id;
    labels.line = place(element.offset_debug()).line;
    labels.hidden |= context.invisible;
    if (const std::string label = label_of(element); !label.empty()) {
      labels.properties["name"] = label;
    }
    std::ranges::move(pen.shapes(std::make_shared<DrawnLabels>(std::move(labels)), true, context.even_odd),
                      std::back_inserter(drawing_.shapes));
  }

  Location file_;
  std::vector<std::ptrdiff_t> line_ends_;
  pugi::xml_document document_;
  std::map<std::string, xml_node> by_id_;
  std::map<xml_node, double> original_costs_;
  SvgStyles styles_;
  DrawingBudget budget_;
  Drawing drawing_{.format = "SVG"};
};

}  // namespace

Drawing read_svg(const std::string& text, const Location& file, const DrawingOptions& options) {
  Drawing drawing = SvgReader(text, file).read(options);
  drawing.system = options.system;
  return drawing;
}

}  // namespace croft
