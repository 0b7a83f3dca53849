#include "croft/algorithms/curves/stations.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "croft/algorithms/curves/segment_math.hpp"
#include "croft/core/hash.hpp"
#include "croft/data/point_rows.hpp"

namespace croft {
namespace {

Vec3 segment_vector(const Path& path, std::size_t segment) {
  return path.vertices[path.after(segment)].position - path.vertices[segment].position;
}

std::array<double, 4> value_at(const Values& values, std::size_t from, std::size_t to, double fraction) {
  const auto row = [&](std::size_t vertex) {
    std::array<double, 4> parts{};
    for (std::size_t part = 0; part < part_count(values.type); ++part) {
      parts[part] = values.parts[part][vertex];
    }
    return parts;
  };
  std::array<double, 4> a = row(from);
  const std::array<double, 4> b = row(to);
  const bool turns = values.type == ValueType::rotation;
  if (fraction == 0 || fraction == 1 ||
      (!turns && values.type != ValueType::number && values.type != ValueType::vector)) {
    return fraction == 1 ? b : a;
  }
  // A rotation goes the short way round.
  const double sign = turns && a[0] * b[0] + a[1] * b[1] + a[2] * b[2] + a[3] * b[3] < 0 ? -1 : 1;
  for (std::size_t part = 0; part < a.size(); ++part) {
    a[part] = part_way(a[part], sign * b[part], fraction);
  }
  if (turns) {
    const Quat unit = normalized(Quat{a[0], a[1], a[2], a[3]});
    return {unit.x, unit.y, unit.z, unit.w};
  }
  return a;
}

void absorb(PathVertex& kept, const PathVertex& repeat) {
  kept.control = kept.control != 0 ? kept.control : repeat.control;
  kept.corner = kept.corner || repeat.corner;
}

}  // namespace

std::vector<Span> spans_of(const Path& path, Breaks breaks) {
  std::vector<Span> spans;
  std::size_t control = 0;
  for (std::size_t segment = 0; segment < path.segment_count(); ++segment) {
    const PathVertex& vertex = path.vertices[segment];
    control = vertex.control != 0 ? segment : control;
    if (segment == 0 || (breaks == Breaks::control_points && vertex.control != 0) ||
        (breaks == Breaks::corners && vertex.corner)) {
      const std::uint64_t id = path.vertices[control].control;
      spans.push_back({segment, 0, control == segment ? id : combine(mix(id), segment - control)});
    }
    ++spans.back().count;
  }
  if (breaks == Breaks::corners && path.closed && !path.vertices[0].corner && spans.size() > 1) {
    spans.back().count += spans[0].count;
    spans.erase(spans.begin());
  }
  return spans;
}

Ruler::Ruler(const Path& path, const Span& span, Measure measure)
    : first_(span.first), segments_in_path_(path.segment_count()), distances_(span.count + 1) {
  for (std::size_t index = 0; index < span.count; ++index) {
    const Vec3 step = segment_vector(path, (first_ + index) % segments_in_path_);
    distances_[index + 1] =
        distances_[index] + (measure == Measure::in_plan ? croft::length(step.plan()) : croft::length(step));
  }
}

Station Ruler::station_at(Metres distance) const {
  const auto next = std::upper_bound(distances_.begin() + 1, distances_.end() - 1, distance);
  const Metres start = *(next - 1);
  const double fraction = distance >= *next ? 1 : distance <= start ? 0 : (distance - start) / (*next - start);
  return {(first_ + static_cast<std::size_t>(next - distances_.begin()) - 1) % segments_in_path_, fraction};
}

Metres Ruler::distance_to(Station station) const {
  const std::size_t index = (station.segment + segments_in_path_ - first_) % segments_in_path_;
  return part_way(distances_[index], distances_[index + 1], station.fraction);
}

Vec3 position_at(const Path& path, Station station) {
  const Vec3 from = path.vertices[station.segment].position;
  const Vec3 to = path.vertices[path.after(station.segment)].position;
  return station.fraction == 1 ? to : lerp(from, to, station.fraction);
}

PathVertex vertex_at(const Path& path, Station station) {
  const PathVertex& from = path.vertices[station.segment];
  const PathVertex& to = path.vertices[path.after(station.segment)];
  if (station.fraction == 0 || station.fraction == 1) {
    return station.fraction == 0 ? from : to;
  }
  return {.position = position_at(path, station),
          .left_width = part_way(from.left_width, to.left_width, station.fraction),
          .right_width = part_way(from.right_width, to.right_width, station.fraction),
          .roll = part_way(from.roll, to.roll, station.fraction),
          .corner = false};
}

Attributes attributes_at(const Path& path, std::span<const Station> stations) {
  Attributes attributes = path.attributes;
  for (Attribute& attribute : attributes) {
    std::array<std::vector<double>, 4> columns;
    const std::size_t parts = part_count(attribute.values.type);
    for (const auto [segment, fraction] : stations) {
      const std::array<double, 4> value = value_at(attribute.values, segment, path.after(segment), fraction);
      for (std::size_t part = 0; part < parts; ++part) {
        columns[part].push_back(value[part]);
      }
    }
    std::ranges::transform(columns, attribute.values.parts.begin(), column_of);
  }
  return attributes;
}

Path path_at(const Path& path, std::span<const Station> stations) {
  Path made{.closed = path.closed, .attributes = attributes_at(path, stations)};
  made.vertices.reserve(stations.size());
  for (const Station station : stations) {
    made.vertices.push_back(vertex_at(path, station));
  }
  return made;
}

std::optional<Path> tidied(Path path) {
  std::vector<PathVertex> kept;
  std::vector<std::uint32_t> rows;
  const auto same = [](const PathVertex& a, const PathVertex& b) {
    return length(a.position - b.position) < kSamePlace;
  };
  for (std::uint32_t row = 0; row < path.vertices.size(); ++row) {
    if (!kept.empty() && same(kept.back(), path.vertices[row])) {
      absorb(kept.back(), path.vertices[row]);
    } else {
      kept.push_back(path.vertices[row]);
      kept.back().position = kept.back().position + Vec3{};  // Turns -0 into 0.
      rows.push_back(row);
    }
  }
  while (path.closed && kept.size() > 1 && same(kept[0], kept.back())) {
    absorb(kept[0], kept.back());
    kept.pop_back();
    rows.pop_back();
  }
  if (kept.size() < (path.closed ? 3U : 2U)) {
    return std::nullopt;
  }
  if (kept.size() < path.vertices.size()) {
    for (Attribute& attribute : path.attributes) {
      for (std::size_t part = 0; part < part_count(attribute.values.type); ++part) {
        attribute.values.parts[part] = attribute.values.parts[part].subset(rows);
      }
    }
  }
  path.vertices = std::move(kept);
  return path;
}

std::optional<Path> sub_path(const Path& path, Station from, Station to, std::uint64_t from_id, std::uint64_t to_id) {
  const bool wraps = to <= from;
  if (wraps && !path.closed) {
    return std::nullopt;
  }
  std::vector<Station> stations{from};
  const std::size_t count = path.segment_count();
  for (std::size_t segment = from.segment + 1; segment <= to.segment + (wraps ? count : 0); ++segment) {
    stations.push_back({segment % count, 0});
  }
  stations.push_back(to);
  Path open = path_at(path, stations);
  open.closed = false;
  std::optional<Path> part = tidied(std::move(open));
  if (part) {
    PathVertex& first = part->vertices.front();
    PathVertex& last = part->vertices.back();
    first.control = first.control != 0 ? first.control : from_id;
    // All the way round, both ends are on one control point.
    last.control = last.control != 0 && last.control != first.control ? last.control : to_id;
    first.corner = last.corner = true;
  }
  return part;
}

Path subdivided(const Path& path, Metres longest) {
  std::vector<Station> stations;
  for (std::size_t segment = 0; segment < path.segment_count(); ++segment) {
    const double steps = std::max(1.0, std::ceil((length(segment_vector(path, segment)) - kSamePlace) / longest));
    for (std::size_t step = 0; step < static_cast<std::size_t>(steps); ++step) {
      stations.push_back({segment, static_cast<double>(step) / steps});
    }
  }
  if (!path.closed) {
    stations.push_back({path.segment_count() - 1, 1});
  }
  return path_at(path, stations);
}

}  // namespace croft
