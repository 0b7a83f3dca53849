#include "croft/nodes/along_curves.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "croft/algorithms/curves/offsetting.hpp"
#include "croft/nodes/blank_attributes.hpp"

namespace croft::nodes::along_curves {
namespace {

constexpr double kMostAlongCurves = 4e6;

constexpr auto kMeasureNames = std::to_array<std::string_view>(
    {"width", "left_width", "right_width", "roll", "distance_along", "fraction_along", "curve_length"});

void add_measures(const Path& path, std::span<const Station> stations, Attributes& attributes) {
  const Ruler ruler(path);
  std::array<std::vector<double>, kMeasureNames.size()> columns;
  for (const Station station : stations) {
    const PathVertex vertex = vertex_at(path, station);
    const Metres distance = ruler.distance_to(station);
    std::size_t column = 0;
    for (const double measure : {vertex.left_width + vertex.right_width, vertex.left_width, vertex.right_width,
                                 vertex.roll, distance, distance / ruler.length(), ruler.length()}) {
      columns[column++].push_back(measure);
    }
  }
  for (std::size_t column = 0; column < columns.size(); ++column) {
    attributes.set(kMeasureNames[column], {ValueType::number, {column_of(columns[column])}});
  }
}

}  // namespace

void limit_amount(double amount, const Location& place) {
  if (amount > kMostAlongCurves) {
    throw Error(place, fmt::format("this asks for about {:.0f} points along curves, and one node makes at most {:.0f}; "
                                   "ask for fewer, or share the curves among several nodes",
                                   amount, kMostAlongCurves));
  }
}

double sum_over_paths(const Curves& curves, const std::function<double(const Path&)>& amount) {
  double sum = 0;
  for (std::size_t index = 0; index < curves.size(); ++index) {
    for (const Path& path : curves[index].paths) {
      sum += amount(path);
    }
  }
  return sum;
}

Metres total_length(const Curves& curves) {
  return sum_over_paths(curves, [](const Path& path) { return Ruler(path).length(); });
}

bool are_bare_lines(const Curves& curves, bool fill) {
  const auto has_width = [](const PathVertex& vertex) { return vertex.left_width + vertex.right_width > 0; };
  for (std::size_t index = 0; index < curves.size(); ++index) {
    if ((fill && curves[index].closed()) || std::ranges::any_of(curves[index].paths[0].vertices, has_width)) {
      return false;
    }
  }
  return curves.size() > 0;
}

Buffer<double> heights_under(const Path& path, Survey survey, const Pin& ground) {
  std::vector<double> x;
  std::vector<double> y;
  for (const PathVertex& vertex : path.vertices) {
    x.push_back(vertex.position.x);
    y.push_back(vertex.position.y);
  }
  return survey.sample(ground, x, y);
}

Curves reshaped(const Curves& curves,
                const std::function<std::optional<Path>(std::size_t curve, const Path& path)>& change) {
  ShapesMaker<Curve> maker(curves.rows);
  for (std::size_t index = 0; index < curves.size(); ++index) {
    Curve curve;
    for (const Path& path : curves[index].paths) {
      if (std::optional<Path> changed = change(index, path)) {
        curve.paths.push_back(std::move(*changed));
      } else if (curve.paths.empty()) {
        break;
      }
    }
    if (!curve.paths.empty()) {
      maker.add(std::move(curve), index);
    }
  }
  return maker.finish();
}

CurvePoints::CurvePoints(const Layout& layout) : subject_{.attributes = layout.attributes} {
  for (const auto& [name, type] : layout.path_attributes) {
    subject_.attributes[name] = type;
  }
  for (const std::string_view name : kMeasureNames) {
    subject_.attributes[std::string(name)] = ValueType::number;
  }
}

Points CurvePoints::on(const Curves& curves, std::size_t index, const Path& path, std::span<const Station> stations,
                       std::span<const PointRow> rows) const {
  Points points = points_from(rows);
  points.attributes = attributes_at(path, stations);
  add_measures(path, stations, points.attributes);
  for (const auto& [name, type] : subject_.attributes) {
    if (points.attributes.find(name) != nullptr) {
      continue;
    }
    Values values = Values::blank(type);
    const Values* own = curves.rows.attributes.find(name);
    if (own != nullptr && (own->type == type || (is_numeric(own->type) && is_numeric(type)))) {
      for (std::size_t part = 0; part < part_count(type); ++part) {
        values.parts[part] = own->parts[part][index];
      }
      values.lexicon = own->lexicon;
    }
    points.attributes.set(name, std::move(values));
  }
  return points;
}

Points CurvePoints::none() const { return with_attributes({}, subject_.attributes); }

std::vector<double> signs_of(Side side, const Curve& curve, std::size_t path, const Location& place) {
  if (side == Side::both) {
    return {1, -1};
  }
  if (side != Side::inside && side != Side::outside) {
    return {side == Side::left ? 1.0 : side == Side::right ? -1.0 : 0.0};
  }
  if (!curve.closed()) {
    throw Error(place, R"(an open curve has no inside or outside; close it, or use "left" or "right")");
  }
  return {inner_side(curve, path) * (side == Side::inside ? 1 : -1)};
}

}  // namespace croft::nodes::along_curves
