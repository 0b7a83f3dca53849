#include "croft/formats/drawings/dxf_shapes.hpp"

#include <algorithm>
#include <utility>

#include "croft/core/maths.hpp"

namespace croft {
namespace {

struct BulgedVertex {
  Vec3 at;
  /// The tangent of a quarter of the arc to the next, counter-clockwise.
  double bulge = 0;
};

void draw_bulged(std::span<const BulgedVertex> vertices, bool closed, const Affine& plane, Pen& pen) {
  if (vertices.empty()) {
    return;
  }
  pen.move_to(plane.point(vertices[0].at));
  for (std::size_t index = 0; index + (closed ? 0 : 1) < vertices.size(); ++index) {
    const auto [from, bulge] = vertices[index];
    const Vec3 to = vertices[(index + 1) % vertices.size()].at;
    if (std::abs(bulge) < 1e-9 || to == from) {
      pen.line_to(plane.point(to));
      continue;
    }
    const Vec3 center = (from + to) * 0.5 + cross({0, 0, 1}, to - from) * ((1 - bulge * bulge) / (4 * bulge));
    pen.arc_to(plane.point(to), plane.point(center), plane.direction(from - center),
               plane.direction(cross({0, 0, 1}, from - center)), {0, 4 * maths::atan(bulge)});
  }
  if (closed) {
    pen.close();
  }
}

void draw_light_polyline(const DxfRecord& entity, Pen& pen) {
  std::vector<BulgedVertex> vertices;
  const double elevation = entity.number(38);
  for (const DxfRecord::Pair& pair : entity.pairs) {
    if (pair.code == 10) {
      vertices.push_back({{pair.number(), 0, elevation}});
    } else if (!vertices.empty() && (pair.code == 20 || pair.code == 42)) {
      (pair.code == 20 ? vertices.back().at.y : vertices.back().bulge) = pair.number();
    }
  }
  draw_bulged(vertices, entity.has_flag(70, 1), dxf_plane_of(entity), pen);
}

bool draw_polyline(const DxfRecord& entity, std::span<const DxfRecord> records, Pen& pen) {
  constexpr int kInSpace = 8, kAnyMesh = 16 | 64, kSplineFrame = 16;
  if (entity.has_flag(70, kAnyMesh)) {
    return false;
  }
  const bool in_space = entity.has_flag(70, kInSpace);
  std::vector<BulgedVertex> vertices;
  for (const DxfRecord& record : records) {
    if (const Vec3 at = record.place(10); !record.has_flag(70, kSplineFrame)) {
      vertices.push_back({{at.x, at.y, in_space ? at.z : entity.number(30, at.z)}, record.number(42)});
    }
  }
  draw_bulged(vertices, entity.has_flag(70, 1), in_space ? Affine() : dxf_plane_of(entity), pen);
  return true;
}

Range counter_clockwise(double from, double to) {
  const double turn = to - from - 2 * kPi * std::floor((to - from) / (2 * kPi));
  return {from, from + (turn > 1e-9 ? turn : 2 * kPi)};
}

// A rational B-spline.
struct Nurbs {
  std::size_t degree = 0;
  std::vector<Vec3> controls;
  std::vector<double> weights, knots;

  // By de Boor's rule, between knots `span` and `span + 1`.
  Vec3 at(std::size_t span, double t) const {
    std::vector<std::pair<Vec3, double>> points;
    for (std::size_t index = span - degree; index <= span; ++index) {
      points.emplace_back(controls[index] * weights[index], weights[index]);
    }
    for (std::size_t round = 1; round <= degree; ++round) {
      for (std::size_t index = degree; index >= round; --index) {
        const double low = knots[span - degree + index], share = (t - low) / (knots[span + 1 + index - round] - low);
        points[index] = {lerp(points[index - 1].first, points[index].first, share),
                         Range{points[index - 1].second, points[index].second}.at(share)};
      }
    }
    return points[degree].first * (1 / points[degree].second);
  }
};

// Of the cubic with no jump in its curvature, measured along its chords. A closed one repeats its first point. An open
// one has its `ends`, or is straight where those are zero.
std::vector<Vec3> slopes_through(std::span<const Vec3> fits, bool closed, const std::array<Vec3, 2>& ends) {
  // Each at least halves the error.
  constexpr int kRounds = 50;
  const std::size_t last = fits.size() - 1;
  std::vector<Vec3> slopes(fits.size());
  for (int round = 0; round < kRounds; ++round) {
    for (std::size_t index = 0; index <= last; ++index) {
      Vec3 sum;
      double weights = 0;
      const auto add = [&](std::size_t chord, std::size_t neighbour) {
        const Vec3 step = fits[chord + 1] - fits[chord];
        sum = sum + (normalized(step) * 3 - slopes[neighbour]) * (1 / length(step));
        weights += 2 / length(step);
      };
      if (const std::size_t before = (index + last - 1) % last; closed || index > 0) {
        add(before, before);
      }
      if (closed || index < last) {
        add(index % last, index % last + 1);
      }
      const Vec3 given = closed || index % last != 0 ? Vec3{} : ends.at(index / last);
      slopes[index] = given != Vec3{} ? normalized(given) : sum * (1 / weights);
    }
  }
  return slopes;
}

// For a spline with no control points.
void draw_through_fit_points(const DxfRecord& entity, bool closed, Pen& pen) {
  std::vector<Vec3> fits = entity.places(11);
  if (closed && !fits.empty()) {
    fits.push_back(fits[0]);
  }
  fits.erase(std::ranges::unique(fits, [](Vec3 a, Vec3 b) { return length(a - b) < 1e-12; }).begin(), fits.end());
  if (fits.size() < 2) {
    return;
  }
  const std::vector<Vec3> slopes = slopes_through(fits, closed, {entity.place(12), entity.place(13)});
  pen.move_to(fits[0]);
  for (std::size_t index = 1; index < fits.size(); ++index) {
    const double third = length(fits[index] - fits[index - 1]) / 3;
    pen.cubic_to(fits[index - 1] + slopes[index - 1] * third, fits[index] - slopes[index] * third, fits[index]);
  }
}

void draw_spline(const DxfRecord& entity, Pen& pen) {
  Nurbs spline{static_cast<std::size_t>(std::clamp(entity.number(71, 3), 1.0, 25.0)), entity.places(10),
               entity.numbers(41), entity.numbers(40)};
  const auto& [degree, controls, weights, knots] = spline;
  spline.weights.resize(controls.size(), 1);
  // The second flag is for a periodic one.
  const bool closed = entity.has_flag(70, 1) || (controls.empty() && entity.has_flag(70, 2));
  if (controls.empty()) {
    draw_through_fit_points(entity, closed, pen);
  } else if (knots.size() != controls.size() + degree + 1 || !std::ranges::is_sorted(knots) ||
             !(std::ranges::min(weights) > 0)) {
    throw Error({"", entity.line}, "this spline's knots do not fit its points; redraw it, or make it a polyline");
  }
  bool has_started = false;
  for (std::size_t span = degree; span < controls.size(); ++span) {
    if (const Range part{knots[span], knots[span + 1]}; part.high > part.low) {
      if (!std::exchange(has_started, true)) {
        pen.move_to(spline.at(span, part.low));
      }
      const auto place = [&](double share) { return spline.at(span, part.at(share)); };
      pen.curve_to(std::span(controls).subspan(span - degree, degree + 1), place, knots[span + degree] == part.high);
    }
  }
  if (closed) {
    pen.close();
  }
}

}  // namespace

// By the DXF reference's "arbitrary axis algorithm".
Affine dxf_plane_of(const DxfRecord& entity) {
  const Vec3 up = normalized(entity.place(210, {0, 0, 1}));
  const bool is_level = std::abs(up.x) < 1.0 / 64 && std::abs(up.y) < 1.0 / 64;
  const Vec3 across = normalized(cross(is_level ? Vec3{0, 1, 0} : Vec3{0, 0, 1}, up));
  return {across, cross(up, across), up};
}

bool draw_dxf_entity(const DxfRecord& entity, std::span<const DxfRecord> vertices, Pen& pen) {
  if (entity.type == "LINE") {
    pen.move_to(entity.place(10));
    pen.line_to(entity.place(11));
  } else if (entity.type == "LWPOLYLINE") {
    draw_light_polyline(entity, pen);
  } else if (entity.type == "CIRCLE" || entity.type == "ARC") {
    const Affine plane = dxf_plane_of(entity);
    pen.arc(plane.point(entity.place(10)), plane.x * entity.number(40), plane.y * entity.number(40),
            counter_clockwise(entity.number(50) / kDegreesPerRadian, entity.number(51) / kDegreesPerRadian));
  } else if (entity.type == "ELLIPSE") {
    const Vec3 major = entity.place(11);
    pen.arc(entity.place(10), major, cross(dxf_plane_of(entity).z, major) * entity.number(40, 1),
            counter_clockwise(entity.number(41), entity.number(42)));
  } else if (entity.type == "SPLINE") {
    draw_spline(entity, pen);
  } else {
    return entity.type == "POLYLINE" && draw_polyline(entity, vertices, pen);
  }
  return true;
}

}  // namespace croft
