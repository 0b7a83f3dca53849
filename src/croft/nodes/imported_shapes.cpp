#include "croft/nodes/imported_shapes.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <ranges>
#include <set>

#include "croft/algorithms/curves/stations.hpp"
#include "croft/algorithms/geo/projection.hpp"
#include "croft/core/file_view.hpp"
#include "croft/core/paths.hpp"
#include "croft/core/spelling.hpp"
#include "croft/core/text.hpp"
#include "croft/data/point_rows.hpp"
#include "croft/formats/csv_numbers.hpp"
#include "croft/formats/csv_sheet.hpp"
#include "croft/graph/built_ins.hpp"

namespace croft::nodes::imported_shapes {
namespace {

// Each is a column, so a drawing with a name for every group would otherwise cost their square.
constexpr std::size_t kMostTags = 256, kMostProperties = 4096;

// Nobody expects curves of these.
constexpr auto kAnnotations = std::to_array<std::string_view>(
    {"ATTDEF", "DIMENSION", "HATCH", "IMAGE", "LEADER", "MTEXT", "MULTILEADER", "RAY", "SOLID", "TEXT", "VIEWPORT",
     "WIPEOUT", "XLINE", "empty geometry", "flowRoot", "image", "text"});

void warn_of_units(const Setup& setup, const Param<FilePath>& file, const Drawing& drawing) {
  constexpr Metres kSmallestPlan = 2;
  const Region bounds = drawing.bounds();
  const Metres size = std::max(bounds.width(), bounds.height());
  if (drawing.system.is_on_earth() || setup.given(kFileUnits) || setup.given(kFileScale) || !(size > 0)) {
    return;
  }
  if (!drawing.has_unit) {
    setup.warn(file, fmt::format(R"({} does not give its units; as metres, it is {:.6g} m across. Set "units")",
                                 setup[file].path, size));
  } else if (size < kSmallestPlan) {
    setup.warn(file,
               fmt::format(R"(by its own units, {} is only {:.3g} m across; if that is wrong, set "units" or "scale")",
                           setup[file].path, size));
  }
}

bool same_tag(const std::string& a, const std::string& b) {
  return a.size() == b.size() && in_lower_case(a) == in_lower_case(b);
}

Values column_from(std::span<const DrawnShape* const> shapes, const std::string& name, std::size_t kinds) {
  std::vector<double> numbers(shapes.size());
  std::vector<std::string> texts(shapes.size());
  for (std::size_t row = 0; row < shapes.size(); ++row) {
    const auto& properties = shapes[row]->labels->properties;
    if (const auto found = properties.find(name); found != properties.end()) {
      const bool* truth = std::get_if<bool>(&found->second);
      const double* number = std::get_if<double>(&found->second);
      numbers[row] = number != nullptr ? *number : truth != nullptr && *truth ? 1 : 0;
      texts[row] =
          kinds >= 4 ? std::visit([](const auto& value) { return fmt::format("{}", value); }, found->second) : "";
    }
  }
  return kinds >= 4 ? text_values(texts)
                    : Values{kinds == 1 ? ValueType::boolean : ValueType::number, {column_of(numbers)}};
}

// The number at the start of each text, as in "12 m"; or 0.
Values leading_numbers(const Values& texts, std::size_t rows) {
  std::vector<double> numbers(rows);
  for (std::size_t row = 0; row < rows; ++row) {
    const std::string_view text = trimmed(texts.text(row));
    const std::string_view start = text.substr(0, text.find_first_not_of("+-.,0123456789"));
    numbers[row] = shown_number(start, false).value_or(shown_number(start, true).value_or(0));
  }
  return {ValueType::number, {column_of(numbers)}};
}

std::optional<Path> path_through(const DrawnPath& drawn, bool closed, ImportedIds& ids) {
  Path path{.closed = closed};
  std::vector<PathVertex>& vertices = path.vertices;
  for (const auto& [at, corner] : drawn) {
    if (vertices.empty() || length(at - vertices.back().position) >= kSamePlace) {
      vertices.push_back({.position = at, .corner = corner});
    }
  }
  while (closed && vertices.size() > 1 && length(vertices.back().position - vertices[0].position) < kSamePlace) {
    vertices.pop_back();
  }
  if (vertices.size() < (closed ? 3 : 2)) {
    return std::nullopt;
  }
  for (PathVertex& vertex : vertices) {
    const bool is_end = &vertex == vertices.data() || (!closed && &vertex == &vertices.back());
    vertex.control = vertex.corner || is_end ? ids.of("", vertex.position) | 1 : 0;
  }
  return path;
}

}  // namespace

Placer::Placer(const Setup& setup, const Param<FilePath>& file, const MapSystem& system, const Region& bounds)
    : setup_(setup),
      file_(file),
      system_(system),
      origin_(setup[kFileOrigin]),
      area_(setup.value_or(kFileArea, kEverywhere)) {
  if (!system.is_on_earth() || bounds == kNowhere) {
    return;
  }
  if (system.kind == MapSystem::Kind::geographic && !Region{-360, -90.01, 360, 90.01}.contains(bounds)) {
    setup.fail(file, fmt::format(R"({} runs from ({:.9g}, {:.9g}) to ({:.9g}, {:.9g}), which cannot be longitude and )"
                                 R"(latitude; give its "crs", as in "EPSG:32611", or crs = "local")",
                                 setup.setting(file).text, bounds.west, bounds.south, bounds.east, bounds.north));
  }
  check_can_place(setup, file, system, bounds.center());
  world_ = setup.world_map();
}

bool Placer::bring_in(std::span<DrawnPath> paths, int line) {
  constexpr Metres kToThePole = 1e7;
  const Vec2 first = paths[0][0].at.plan();
  bool is_too_far = false;
  Region near = kNowhere;
  for (DrawnPath& path : paths) {
    for (Vec3& at : path | std::views::transform(&DrawnVertex::at)) {
      const Vec2 place = system_.is_on_earth() ? converted(at.plan(), system_, world_) : at.plan();
      const Vec2 projected = place - world_.false_origin;
      at = Vec3{place.x + origin_.x, place.y + origin_.y, at.z} + Vec3{};  // Without -0.
      const bool is_off_the_map = world_.kind == MapSystem::Kind::transverse &&
                                  (std::abs(projected.x) > kFlatMapReach || std::abs(projected.y) > kToThePole);
      if (is_off_the_map || !(std::abs(at.x) + std::abs(at.y) + std::abs(at.z) < kWorldLimit)) {
        is_too_far = true;
      } else {
        near = hull(near, {at.x, at.y, at.x, at.y});
      }
    }
  }
  if (area_ != kEverywhere &&
      (near.east < area_.west || near.west >= area_.east || near.north < area_.south || near.south >= area_.north)) {
    return false;
  }
  if (is_too_far) {
    const Diagnostic problem{
        {setup_[file_].path, line},
        system_.is_on_earth()
            ? fmt::format(
                  R"(what starts at ({:.9g}, {:.9g}) reaches over {:.0f} km east or west of the world's origin, too )"
                  R"(wide for one flat map; choose a part with "area", crop the file, or check "geo_origin" )"
                  R"(and that longitude comes first)",
                  first.x, first.y, kFlatMapReach / 1000)
            : R"(this lies beyond the limit of any world; correct it, or check "units" and "scale")"};
    setup_.fail(file_, problem.text());
  }
  covered_ = hull(covered_, near);
  return true;
}

void Placer::finish() const {
  if (covered_ != kNowhere && !setup_.meets_bounds(covered_.grown(kRoundingSlack))) {
    setup_.warn(file_, fmt::format(R"({} covers [{:.9g}, {:.9g}, {:.9g}, {:.9g}], outside the world's bounds; change )"
                                   R"(those, or "origin", or give its "crs")",
                                   setup_[file_].path, covered_.west, covered_.south, covered_.east, covered_.north));
  }
}

std::shared_ptr<const Drawing> load_drawing(const Setup& setup, const Param<FilePath>& file) {
  const DrawingOptions options{metres_in_named_unit(setup[kFileUnits]), setup[kFileScale], system_of(setup)};
  const std::string path = setup[file].path;
  const std::string purpose = fmt::format("drawing {} {} {} {}", setup[kFileUnits], options.scale,
                                          static_cast<int>(options.system.kind), options.system.epsg);
  auto drawing = setup.reading(file, [&] {
    return setup.files().decoded<Drawing>(
        utf8_path(path), purpose, [&](const std::string& bytes) { return read_drawing(bytes, {path}, options); });
  });
  warn_of_units(setup, file, *drawing);
  for (const auto& [kind, count] : drawing->left_out) {
    if (std::ranges::count(kAnnotations, kind) == 0) {
      setup.warn(file, fmt::format("{} holds {} of the kind {}, which Croft leaves out; explode them into lines", path,
                                   count, in_quotes(kind)));
    }
  }
  return drawing;
}

std::vector<const DrawnShape*> chosen_shapes(const Setup& setup, const Param<FilePath>& file, const Drawing& drawing,
                                             bool points) {
  const Texts wanted = setup.value_or(kFileTags, {});
  std::set<std::string> known;
  std::vector<const DrawnShape*> shapes;
  for (const DrawnShape& shape : drawing.shapes) {
    const std::vector<std::string>& tags = shape.labels->tags;
    known.insert(tags.begin(), tags.end());
    const bool is_wanted =
        wanted.empty() ? !shape.labels->hidden : std::ranges::find_first_of(tags, wanted, same_tag) != tags.end();
    if (is_wanted && (shape.kind == DrawnShape::Kind::point) == points) {
      shapes.push_back(&shape);
    }
  }
  for (const std::string& tag : wanted) {
    if (std::ranges::none_of(known, [&](const std::string& other) { return same_tag(tag, other); })) {
      setup.fail(kFileTags, fmt::format("the file has no layer, group or block {}; {}", in_quotes(tag),
                                        known.empty() ? "choose by its attributes, with a `filter`"
                                                      : suggest(tag, {known.begin(), known.end()})));
    }
  }
  if (shapes.empty()) {
    setup.warn(file, fmt::format("no {} are taken from {}; `croft info` lists what it holds",
                                 points ? "points" : "lines or areas", setup[file].path));
  }
  return shapes;
}

Attributes attributes_of(const Setup& setup, std::span<const DrawnShape* const> shapes) {
  // A bit for each type that a property has.
  std::map<std::string, std::size_t> kinds;
  std::map<std::string, std::vector<std::uint32_t>> tagged;
  for (std::uint32_t row = 0; row < shapes.size(); ++row) {
    for (const auto& [name, value] : shapes[row]->labels->properties) {
      kinds[name] |= std::size_t{1} << value.index();
    }
    std::ranges::for_each(shapes[row]->labels->tags, [&](const std::string& tag) { tagged[tag].push_back(row); });
  }
  if (kinds.size() > kMostProperties) {
    throw Error(
        fmt::format("the file has over {} different properties; save it with only those needed", kMostProperties));
  }
  Attributes columns;
  for (const auto& [name, bits] : kinds) {
    columns.set(name, column_from(shapes, name, bits));
  }
  std::vector<std::pair<std::string, std::vector<std::uint32_t>>> tags(tagged.begin(), tagged.end());
  std::ranges::stable_sort(tags, std::greater(), [](const auto& tag) { return tag.second.size(); });
  for (const auto& [name, rows] : std::span(tags).first(std::min(tags.size(), kMostTags))) {
    std::vector<double> truths(shapes.size());
    std::ranges::for_each(rows, [&](std::uint32_t row) { truths[row] = 1; });
    columns.set(kinds.contains(name) ? "extra_" + name : name, {ValueType::boolean, {column_of(truths)}});
  }
  return as_attributes(setup, columns, shapes.size());
}

Attributes as_attributes(const Setup& setup, const Attributes& columns, std::size_t rows) {
  const Texts numbers = setup.value_or(kFileNumbers, {});
  std::vector<std::string> names;
  Attributes attributes;
  for (const auto& [name, values] : columns) {
    const bool converts = values.type == ValueType::text && std::ranges::count(numbers, name) > 0;
    attributes.set(name.empty() || is_reserved(name) ? "extra_" + name : name,
                   converts ? leading_numbers(values, rows) : values);
    names.push_back(name);
  }
  for (const std::string& name : rows > 0 ? numbers : Texts()) {
    if (columns.find(name) == nullptr) {
      setup.fail(kFileNumbers, fmt::format("the file has no {}; {}", in_quotes(name), suggest(name, names)));
    }
  }
  return attributes;
}

std::uint64_t ImportedIds::of(const std::string& key, Vec3 first, Vec3 second) {
  const std::uint64_t place =
      combine_number(combine_number(combine_number(combine_number(0, first.x), first.y), second.x), second.y);
  const std::uint64_t own = key.empty() ? place : hash_text(key);
  return combine(combine(salt_, own), repeats_[own]++);
}

std::optional<Curve> curve_through(std::span<const DrawnPath> paths, bool closed) {
  Curve curve;
  ImportedIds ids(0);
  for (const DrawnPath& drawn : paths) {
    if (std::optional<Path> path = path_through(drawn, closed, ids)) {
      curve.paths.push_back(std::move(*path));
    } else if (curve.paths.empty()) {
      // An area with two corners is still a line.
      return closed ? curve_through(paths.first(1), false) : std::nullopt;
    }
  }
  return curve;
}

}  // namespace croft::nodes::imported_shapes
