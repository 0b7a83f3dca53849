#include "croft/world/drawing/curve_edits.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "croft/core/hash.hpp"
#include "croft/core/paths.hpp"
#include "croft/core/spelling.hpp"
#include "croft/core/text.hpp"
#include "croft/graph/parameters.hpp"
#include "croft/nodes/written_curves.hpp"
#include "croft/world/edits/names.hpp"
#include "croft/world/edits/node_edits.hpp"

namespace croft::drawing {
namespace {

double to_millimetres(Metres metres) { return std::round(metres * 1000) / 1000 + 0.0; }

void drop_keys(Setting& point, std::initializer_list<std::string_view> keys) {
  std::erase_if(point.items, [&](const Setting& item) { return std::ranges::count(keys, item.key) > 0; });
}

void put_key(Setting& point, const std::string& key, Setting value) {
  if (point.kind != Setting::Kind::map) {
    point = {.items = {keyed("at", point)}};
  }
  const auto found = std::ranges::find(point.items, key, &Setting::key);
  (found != point.items.end() ? *found : point.items.emplace_back()) = keyed(key, std::move(value));
}

Places places_of(const Setting& list) { return read_setting(nodes::written_curves::kThrough, list); }

FileView readable(const WrittenWorld& world, const std::string& name, const FileView& files) {
  drawn_curve(WrittenWorld(world.file(), files), name);
  return files;
}

FileView with_keys(const WrittenWorld& world, const DrawnCurve& curve, std::vector<TomlChange> changes) {
  Draft draft(world.files());
  for (TomlChange& change : changes) {
    change.path = joined(curve.path, change.path);
    draft.change(curve.file, std::move(change));
  }
  return readable(world, curve.name, draft.finished());
}

Setting point_list(std::vector<Setting> points) { return {.kind = Setting::Kind::list, .items = std::move(points)}; }

FileView with_points(const WrittenWorld& world, const DrawnCurve& curve, std::vector<Setting> points) {
  return with_keys(world, curve, {{{"through"}, point_list(std::move(points))}});
}

std::size_t checked_index(std::size_t index, std::size_t count) {
  return index < count ? index : throw Error(fmt::format("the curve has no point {}; pick another", index));
}

Setting moved_point(const DrawnCurve& curve, std::size_t index, std::optional<std::size_t> vertex, Vec3 at) {
  Setting point = curve.points()[index];
  put_key(point, "at", written_place(at));
  if (point.find("id") == nullptr && vertex) {
    put_key(point, "id", Setting::of_text(id_text(curve.shape.paths[0].vertices[*vertex].control)));
  }
  return point;
}

// Not the next number, which two people who add a point each would both take. It stays while the point is dragged.
Setting new_point_id(const DrawnCurve& curve, std::size_t index) {
  return Setting::of_text(id_text(combine(curve.keys.hash(), index) | 1));
}

// The widths and the roll at the place on the path that is nearest in plan.
PathVertex section_near(const Path& path, Vec3 at) {
  PathVertex best;
  double least = -1;
  for (std::size_t segment = 0; segment < path.segment_count(); ++segment) {
    const PathVertex& a = path.vertices[segment];
    const PathVertex& b = path.vertices[path.after(segment)];
    const Vec3 along{b.position.x - a.position.x, b.position.y - a.position.y, 0};
    const Vec3 to{at.x - a.position.x, at.y - a.position.y, 0};
    const double share = std::clamp(dot(to, along) / std::max(dot(along, along), 1e-12), 0.0, 1.0);
    if (const double distance = length(to - along * share); least < 0 || distance < least) {
      const auto blend = [&](double from, double until) { return to_millimetres(from + (until - from) * share); };
      least = distance;
      best = {{}, blend(a.left_width, b.left_width), blend(a.right_width, b.right_width), blend(a.roll, b.roll)};
    }
  }
  return best;
}

bool any_point_has(const DrawnCurve& curve, std::initializer_list<std::string_view> keys) {
  return std::ranges::any_of(curve.points(), [&](const Setting& point) {
    return std::ranges::any_of(keys, [&](std::string_view key) { return point.find(key) != nullptr; });
  });
}

void require_file(const DrawnCurve& curve) {
  if (curve.is_node()) {
    throw Error(fmt::format("{} is a node, which is used by its wires; change it in the graph", in_quotes(curve.name)));
  }
}

// A file's name is the same in any case on some systems.
std::set<std::string> curve_names(const WrittenWorld& world) {
  std::set<std::string> names;
  for (const std::filesystem::path& file : world.files().list(world.folder() / "curves", ".toml")) {
    names.insert(in_lower_case(utf8(file.stem())));
  }
  return names;
}

}  // namespace

Setting written_place(Vec3 at) {
  const Vec3 kept{to_millimetres(at.x), to_millimetres(at.y), to_millimetres(at.z)};
  return kept.z == 0 ? list_of_numbers({kept.x, kept.y}) : list_of_numbers({kept.x, kept.y, kept.z});
}

std::string free_curve_name(const WrittenWorld& world, const std::string& wanted) {
  std::set<std::string> taken = curve_names(world);
  for (const DrawnCurve& curve : drawn_curves(world)) {
    if (const Setting* id = curve.keys.find("id")) {
      taken.insert(in_lower_case(id->text));
    }
  }
  return free_name(wanted, [&](const std::string& name) { return taken.contains(in_lower_case(name)); });
}

FileView write_curve(const WrittenWorld& world, const NewCurve& curve) {
  check_new_name(curve.name);
  std::string text = "format = 1\nthrough = [\n";
  for (std::size_t id = 0; const Vec3 at : curve.through) {
    text += fmt::format("  {{ at = {}, id = {} }},\n", toml_value(written_place(at)), ++id);
  }
  text += fmt::format("]\n{}{}", curve.closed ? "closed = true\n" : "", curve.smooth ? "smooth = true\n" : "");
  text += curve.width != 0 ? fmt::format("width = {}\n", toml_number(curve.width)) : "";
  text += curve.tags.empty() ? "" : fmt::format("tags = {}\n", toml_value(list_of_texts(curve.tags)));
  return readable(world, curve.name, world.files().with(curve_file(world, curve.name), text));
}

FileView rename_curve(const WrittenWorld& world, const DrawnCurve& curve, const std::string& name) {
  require_file(curve);
  check_new_name(name);
  if (name == curve.name) {
    return world.files();
  }
  if (curve_names(world).contains(in_lower_case(name))) {
    throw Error(fmt::format("another curve is named {}; choose another name", in_quotes(name)));
  }
  const FileView files = curve.keys.find("id") != nullptr
                             ? world.files()
                             : set_curve_key(world, curve, "id", Setting::of_text(curve.name));
  return files.with(curve_file(world, name), files.read(curve.file)).with(curve.file, std::nullopt);
}

FileView delete_curve(const WrittenWorld& world, const DrawnCurve& curve) {
  return curve.is_node() ? delete_nodes(world, world.main(), {curve.name.substr(1)}, {})
                         : world.files().with(curve.file, std::nullopt);
}

FileView set_curve_key(const WrittenWorld& world, const DrawnCurve& curve, const std::string& key,
                       const std::optional<Setting>& value) {
  std::vector<TomlChange> changes{{{key}, value}};
  std::vector<Setting> points = curve.points();
  for (Setting& point : points) {
    if (key == "smooth") {
      drop_keys(point, {"corner", "tangent", "tangent_in", "tangent_out"});
    } else if (key == "width") {
      drop_keys(point, {"width", "left_width", "right_width"});
    }
  }
  if (key == "smooth" || key == "width") {
    changes.push_back({{"through"}, point_list(points)});
  }
  if (key == "width") {
    changes.insert(changes.end(), {TomlChange{{"left_width"}}, TomlChange{{"right_width"}}});
  }
  return with_keys(world, curve, changes);
}

FileView set_curve_tags(const WrittenWorld& world, const DrawnCurve& curve, const std::vector<std::string>& tags) {
  require_file(curve);
  return set_curve_key(world, curve, "tags", tags.empty() ? std::nullopt : std::optional(list_of_texts(tags)));
}

FileView move_curve(const WrittenWorld& world, const DrawnCurve& curve, const CurveMove& move) {
  const Places places = places_of(*curve.keys.find("through"));
  Vec3 middle;
  std::ranges::for_each(places, [&](const Place& place) { middle = middle + place.at; });
  middle = middle * (1.0 / static_cast<double>(places.size()));
  Metres radius = 0;
  for (const Place& place : places) {
    radius += length(Vec3{place.at.x - middle.x, place.at.y - middle.y, 0}) / static_cast<double>(places.size());
  }
  const double scale = move.radius && radius > 0 ? *move.radius / radius : 1;
  const auto moved = [&](Vec3 at) {
    return Vec3{middle.x + (at.x - middle.x) * scale + move.by.x, middle.y + (at.y - middle.y) * scale + move.by.y,
                at.z};
  };
  std::vector<Setting> points;
  for (const std::optional<std::size_t> vertex : curve.control_vertices()) {
    points.push_back(moved_point(curve, points.size(), vertex, moved(places[points.size()].at)));
  }
  std::vector<TomlChange> changes{{{"through"}, point_list(points)}};
  if (const Setting* written = curve.keys.find("holes")) {
    Setting holes = *written;
    for (Setting& hole : holes.items) {
      for (std::size_t index = 0; const Place& place : places_of(hole)) {
        put_key(hole.items[index++], "at", written_place(moved(place.at)));
      }
    }
    changes.push_back({{"holes"}, holes});
  }
  return with_keys(world, curve, changes);
}

FileView move_curve_point(const WrittenWorld& world, const DrawnCurve& curve, std::size_t index, Vec3 at) {
  std::vector<Setting> points = curve.points();
  const std::optional<std::size_t> vertex = curve.control_vertices()[checked_index(index, points.size())];
  points[index] = moved_point(curve, index, vertex, at);
  return with_points(world, curve, points);
}

FileView insert_curve_point(const WrittenWorld& world, const DrawnCurve& curve, std::size_t index, Vec3 at) {
  std::vector<Setting> points = curve.points();
  const Setting& before = points[std::max<std::size_t>(checked_index(index, points.size() + 1), 1) - 1];
  Setting point = before.kind == Setting::Kind::map ? before : Setting();
  drop_keys(point, {"id", "corner", "tangent", "tangent_in", "tangent_out", "width"});
  put_key(point, "at", written_place(at));
  put_key(point, "id", new_point_id(curve, index));
  const PathVertex section = section_near(curve.shape.paths[0], at);
  if (any_point_has(curve, {"width", "left_width", "right_width"})) {
    put_key(point, "left_width", Setting::of_number(section.left_width));
    put_key(point, "right_width", Setting::of_number(section.right_width));
  }
  if (any_point_has(curve, {"roll"})) {
    put_key(point, "roll", Setting::of_number(section.roll));
  }
  points.insert(points.begin() + static_cast<std::ptrdiff_t>(index), point);
  return with_points(world, curve, points);
}

FileView delete_curve_point(const WrittenWorld& world, const DrawnCurve& curve, std::size_t index) {
  std::vector<Setting> points = curve.points();
  points.erase(points.begin() + static_cast<std::ptrdiff_t>(checked_index(index, points.size())));
  if (points.size() < (curve.shape.closed() ? 3U : 2U)) {
    throw Error("the curve needs all the points that it has left; delete the whole curve");
  }
  return with_points(world, curve, points);
}

FileView set_curve_point(const WrittenWorld& world, const DrawnCurve& curve, std::size_t index, const std::string& key,
                         const std::optional<Setting>& value) {
  std::vector<Setting> points = curve.points();
  Setting& point = points[checked_index(index, points.size())];
  if (key == "corner" || key == "tangent") {
    drop_keys(point, {"tangent", "tangent_in", "tangent_out"});
  }
  if (value) {
    put_key(point, key, *value);
  } else if (point.kind == Setting::Kind::map) {
    drop_keys(point, {key});
  }
  return with_points(world, curve, points);
}

}  // namespace croft::drawing
