#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>
#include <sstream>
#include <utility>

#include "croft/algorithms/geo/projection.hpp"
#include "croft/core/spelling.hpp"
#include "croft/core/text.hpp"
#include "croft/formats/drawings/drawing.hpp"
#include "croft/formats/map_systems.hpp"

namespace croft {
namespace {

using Json = nlohmann::json;

constexpr int kDeepestGeoJson = 64;

// Python writes NaN for a missing number, and a sequence of features may have a separator before each.
std::string as_strict_json(std::string_view text) {
  std::string strict;
  strict.reserve(text.size());
  for (bool in_string = false; !text.empty();) {
    std::size_t size = in_string && text[0] == '\\' ? std::min<std::size_t>(2, text.size()) : 1;
    std::string_view part = text.substr(0, size);
    in_string ^= text[0] == '"';
    if (!in_string && text.starts_with("NaN")) {
      size = 3;
      part = "null";
    }
    strict += part == "\x1e" ? " " : part;
    text.remove_prefix(size);
  }
  return strict;
}

// After each object that it keeps, the parser looks through all those beside it. So those of a collection are held here
// until its list ends.
class HeldGeometries {
 public:
  bool takes(int depth, Json::parse_event_t event, Json& value) {
    using Event = Json::parse_event_t;
    if (std::exchange(is_next_, event == Event::key && value.get_ref<const std::string&>() == "geometries") &&
        event == Event::array_start) {
      lists_[depth] = {};
    } else if (event == Event::array_end && lists_.contains(depth)) {
      std::ranges::move(lists_[depth], std::back_inserter(value.get_ref<Json::array_t&>()));
      lists_.erase(depth);
    } else if (event == Event::object_end && lists_.contains(depth - 1)) {
      lists_[depth - 1].push_back(std::exchange(value, Json::object()));
      return true;
    }
    return false;
  }

 private:
  bool is_next_ = false;
  /// Those that are open, by depth.
  std::map<int, std::vector<Json>> lists_;
};

class GeoJsonReader {
 public:
  GeoJsonReader(std::string text, const Location& file) : text_(std::move(text)), place_{file.file, 1} {}

  Drawing read() {
    // One feature to a line is a format too.
    const std::string_view first = std::string_view(text_).substr(0, text_.find('\n'));
    const bool is_sequence = text_.find('{', first.size()) != std::string::npos && Json::accept(first);
    for (std::string_view rest = text_; !rest.empty();) {
      const std::string_view part = is_sequence ? take_line(rest) : std::exchange(rest, {});
      if (!trimmed(part).empty()) {
        read_document(part);
      }
    }
    return std::move(drawing_);
  }

 private:
  [[noreturn]] void refuse(const std::string& message) const { throw Error(place_, message); }

  void move_to(std::size_t offset) {
    offset = std::min(offset, text_.size());
    place_.line += offset > counted_ ? line_at(std::string_view(text_).substr(counted_), offset - counted_) - 1 : 0;
    counted_ = std::max(counted_, offset);
  }

  // Each feature is taken as it is read, since a tree of them all would be many times their size.
  void read_document(std::string_view part) {
    const auto start = static_cast<std::size_t>(part.data() - text_.data());
    std::istringstream stream{std::string(part)};
    const bool is_list = part.substr(std::min(part.find_first_not_of(" \t\r\n"), part.size())).starts_with('[');
    std::string member;
    HeldGeometries held;
    const auto take = [&](int depth, Json::parse_event_t event, Json& value) {
      if (depth > kDeepestGeoJson) {
        refuse(fmt::format("its JSON is nested more than {} deep; export it again", kDeepestGeoJson));
      }
      if (depth == 1 && event == Json::parse_event_t::key) {
        member = value.get<std::string>();
      }
      const bool is_feature = is_list ? depth == 1 : depth == 2 && member == "features";
      if (is_feature && event == Json::parse_event_t::object_start) {
        move_to(start + static_cast<std::size_t>(stream.tellg()));
      } else if (is_feature && event == Json::parse_event_t::object_end) {
        add_feature(value);
        return false;
      }
      return !held.takes(depth, event, value);
    };
    try {
      move_to(start);
      add_root(Json::parse(stream, take, true, true));
    } catch (const Json::parse_error& error) {
      move_to(start + error.byte - 1);
      refuse(error.byte > part.size() ? "it ends too soon; copy or export it again"
                                      : "this is not valid JSON; look for a missing or spare comma, quote or bracket");
    } catch (const Json::exception&) {
      refuse("a value here is of the wrong type, or too large, for GeoJSON; export it again");
    }
  }

  void add_root(const Json& root) {
    if (root.is_array()) {
      return;
    }
    if (root.contains("crs") && !root["crs"].is_null()) {
      const Json& about = root["crs"].at("properties");
      const std::string name = about.contains("code") ? "EPSG:" + about["code"].dump() : about.value("name", "");
      drawing_.system = named_system(name).value_or(MapSystem{MapSystem::Kind::other});
    }
    if (!root.contains("features") || root.value("type", "") == "Topology") {
      add_feature(root);
    }
  }

  void add_feature(const Json& feature) {
    DrawnLabels labels{.line = place_.line};
    const Json* properties = feature.contains("properties") ? &feature["properties"] : nullptr;
    for (const auto& [name, value] :
         properties != nullptr && properties->is_object() ? properties->items() : kNone.items()) {
      if (value.is_boolean()) {
        labels.properties[name] = value.get<bool>();
      } else if (value.is_number() && (!value.is_number_integer() || std::abs(value.get<double>()) <= 0x1p53)) {
        labels.properties[name] = value.get<double>();
      } else if (!value.is_null()) {
        labels.properties[name] = value.is_string() ? value.get<std::string>() : value.dump();
      }
    }
    labels.key = feature.contains("id") && !feature["id"].is_null() ? feature["id"].dump() : "";
    const bool is_bare = !feature.contains("geometry") && feature.value("type", "") != "Feature";
    add_geometry(is_bare ? feature : feature.value("geometry", Json()),
                 std::make_shared<DrawnLabels>(std::move(labels)));
  }

  void add_geometry(const Json& geometry, const std::shared_ptr<const DrawnLabels>& labels) {
    if (geometry.is_null() || (geometry.contains("coordinates") && geometry["coordinates"].empty())) {
      ++drawing_.left_out["empty geometry"];
      return;
    }
    const std::string type = geometry.value("type", "");
    if (type == "GeometryCollection") {
      std::ranges::for_each(geometry.at("geometries"), [&](const Json& part) { add_geometry(part, labels); });
    } else if (type.starts_with("Multi")) {
      for (const Json& part : geometry.at("coordinates")) {
        add_shape(type.substr(std::string_view("Multi").size()), part, labels);
      }
    } else {
      add_shape(type, geometry.value("coordinates", Json()), labels);
    }
  }

  void add_shape(const std::string& type, const Json& coordinates, const std::shared_ptr<const DrawnLabels>& labels) {
    DrawnShape shape{.labels = labels};
    if (type == "Point") {
      shape = {DrawnShape::Kind::point, {{vertex_from(coordinates)}}, labels};
    } else if (type == "LineString") {
      shape.paths.push_back(path_from(coordinates));
    } else if (type == "Polygon") {
      shape.kind = DrawnShape::Kind::area;
      std::ranges::for_each(coordinates, [&](const Json& ring) { shape.paths.push_back(path_from(ring)); });
    } else {
      refuse(fmt::format("{}; convert the file to GeoJSON, as with `ogr2ogr out.geojson FILE`",
                         type == "Topology" ? "this is TopoJSON"
                         : type.empty()     ? "this is JSON, but has no GeoJSON \"type\""
                                            : "there is no geometry " + in_quotes(type)));
    }
    if (!shape.paths.empty() && !shape.paths[0].empty()) {
      drawing_.shapes.push_back(std::move(shape));
    }
  }

  DrawnVertex vertex_from(const Json& position) const {
    if (!position.is_array() || position.size() < 2 || !position[0].is_number() || !position[1].is_number()) {
      refuse(fmt::format("{:.40} is not a position for that type of geometry; write [x, y], or correct the type",
                         position.dump()));
    }
    return {{position[0], position[1], position.size() > 2 && position[2].is_number() ? position[2].get<double>() : 0}};
  }

  DrawnPath path_from(const Json& positions) const {
    DrawnPath path;
    std::ranges::for_each(positions, [&](const Json& position) { path.push_back(vertex_from(position)); });
    return path;
  }

  static inline const Json kNone = Json::object();

  std::string text_;
  /// Of the feature being read, which starts after that many bytes.
  Location place_;
  std::size_t counted_ = 0;
  Drawing drawing_{.format = "GeoJSON", .system = kLongitudeLatitude};
};

}  // namespace

Drawing read_geojson(std::string text, const Location& file, const DrawingOptions& options) {
  text = as_strict_json(text);
  Drawing drawing = GeoJsonReader(std::move(text), file).read();
  drawing.system = options.system.kind != MapSystem::Kind::unstated ? options.system : drawing.system;
  drawing.unit = drawing.system.is_on_earth() ? 1 : options.unit.value_or(1) * options.scale;
  for (DrawnShape& shape : drawing.shapes) {
    for (DrawnPath& path : shape.paths) {
      std::ranges::for_each(path, [&](DrawnVertex& vertex) { vertex.at = vertex.at * drawing.unit; });
    }
  }
  return drawing;
}

}  // namespace croft
