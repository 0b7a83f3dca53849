#include "croft/algorithms/mesh/sweeping.hpp"

#include <algorithm>
#include <cmath>

#include "croft/algorithms/mesh/plan_filling.hpp"
#include "croft/algorithms/mesh/sections.hpp"
#include "croft/core/maths.hpp"

namespace croft {
namespace {

// The most metres that one unit of the profile's x stands for.
double widest_unit(const Path& path, const SweepOptions& options) { return options.stretch ? greatest_width(path) : 1; }

// A grid of places: a ring of the profile's points at each section. Quad (ring, edge) lies ahead of that ring.
class Sweeper {
 public:
  Sweeper(const Path& path, const SweepOptions& options)
      : options_(options),
        loops_(path.closed),
        upright_(options.upright || options.ground),
        least_smooth_(maths::sin_cos_degrees(options.smooth_angle).cos),
        profile_(options.ground ? subdivided(options.profile, options.longest_step / widest_unit(path, options))
                                : options.profile) {
    Vec2 reach;
    for (const Vec2 point : profile_.points) {
      reach = {std::max(reach.x, std::fabs(point.x)), std::max(reach.y, std::fabs(point.y))};
    }
    sections_ = sections_along(path, {upright_, {reach.x * widest_unit(path, options), reach.y}, options.longest_step});
    lay_places();
    for (std::size_t ring = 0; ring + 1 < sections_.size(); ++ring) {
      for (std::size_t edge = 0; edge < profile_.edge_count(); ++edge) {
        const Vec3 across =
            cross(place(ring + 1, edge + 1) - place(ring, edge), place(ring + 1, edge) - place(ring, edge + 1));
        normals_.push_back(normalized(across, {}));
      }
    }
  }

  void add_sides(MeshBuilder& builder) const {
    const Metres whole = sections_.back().distance;
    const Metres size = options_.texture_size.x;
    const Metres repeat = loops_ ? whole / std::max(1.0, std::round(whole / size)) : size;
    for (std::size_t ring = 0; ring + 1 < sections_.size(); ++ring) {
      const std::array arounds{distances_around(ring), distances_around(ring + 1)};
      for (std::size_t edge = 0; edge < profile_.edge_count(); ++edge) {
        const auto corner = [&](std::size_t ahead, std::size_t on) {
          return Corner{
              place(ring + ahead, edge + on),
              normal_at({ring, edge}, ahead, on),
              {distance_along(ring, ahead, edge + on) / repeat, arounds[ahead][edge + on] / options_.texture_size.y}};
        };
        builder.add_polygon(std::array{corner(0, 0), corner(0, 1), corner(1, 1), corner(1, 0)});
      }
    }
  }

  void add_caps(MeshBuilder& builder) const {
    const std::size_t last = sections_.size() - 1;
    for (const auto [a, b, c] : fill_loops({&profile_.points, 1})) {
      const auto corner = [&](std::size_t ring, std::size_t point) {
        const Vec2 at = in_metres(ring, point);
        return Corner{.position = place(ring, point),
                      .uv = {(ring == 0 ? -at.x : at.x) / options_.texture_size.x, -at.y / options_.texture_size.y}};
      };
      builder.add_polygon(std::array{corner(0, a), corner(0, c), corner(0, b)});
      builder.add_polygon(std::array{corner(last, a), corner(last, b), corner(last, c)});
    }
  }

 private:
  struct Quad {
    std::size_t ring, edge;
  };

  // A point one past the last is the first again.
  Vec2 in_metres(std::size_t ring, std::size_t point) const {
    const Vec2 at = profile_.points[point % profile_.points.size()];
    const PathSection& section = sections_[ring];
    return options_.stretch ? Vec2{at.x * (at.x > 0 ? section.left_width : section.right_width), at.y} : at;
  }
  Vec3 offset(std::size_t ring, std::size_t point) const {
    const Vec2 at = in_metres(ring, point);
    return sections_[ring].left * at.x + sections_[ring].up * at.y;
  }
  Vec3 place(std::size_t ring, std::size_t point) const {
    return places_[ring * profile_.points.size() + point % profile_.points.size()];
  }

  void lay_places() {
    std::vector<Metres> heights;
    for (std::size_t ring = 0; ring < sections_.size(); ++ring) {
      for (std::size_t point = 0; point < profile_.points.size(); ++point) {
        const Vec3 away = offset(ring, point);
        places_.push_back(sections_[ring].center + Vec3{away.x, away.y, 0});
        heights.push_back(away.z + options_.lift);
      }
    }
    if (options_.ground) {
      options_.ground(places_);
    }
    for (std::size_t index = 0; index < places_.size(); ++index) {
      places_[index].z += heights[index];
    }
  }

  std::vector<Metres> distances_around(std::size_t ring) const {
    std::vector<Metres> distances{0};
    for (std::size_t edge = 0; edge < profile_.edge_count(); ++edge) {
      distances.push_back(distances.back() + length(in_metres(ring, edge + 1) - in_metres(ring, edge)));
    }
    return distances;
  }

  // With the lean of the section, so that a texture runs straight into a mitre.
  Metres distance_along(std::size_t ring, std::size_t ahead, std::size_t point) const {
    const PathSection& section = sections_[ring + ahead];
    const Vec3 way = ahead == 0 ? section.leaving : section.arriving;
    return section.distance + dot(offset(ring + ahead, point), upright_ ? normalized({way.x, way.y, 0}, {}) : way);
  }

  Vec3 normal_of_quad(Quad quad) const { return normals_[quad.ring * profile_.edge_count() + quad.edge]; }

  // Blended with the quad beside it, if that is gently joined.
  Vec3 normal_along_side(Quad quad, std::size_t on) const {
    const std::size_t edges = profile_.edge_count();
    const Vec3 own = normal_of_quad(quad);
    if (!profile_.closed && (on == 0 ? quad.edge == 0 : quad.edge + 1 == edges)) {
      return own;
    }
    const Vec3 beside = normal_of_quad({quad.ring, (quad.edge + (on == 0 ? edges - 1 : 1)) % edges});
    return dot(own, beside) > least_smooth_ ? own + beside : own;
  }

  Vec3 normal_at(Quad quad, std::size_t ahead, std::size_t on) const {
    const std::size_t steps = sections_.size() - 1;
    const Vec3 own = normalized(normal_along_side(quad, on), {});
    const std::size_t ring = quad.ring + ahead;
    if (!loops_ && (ring == 0 || ring == steps)) {
      return own;
    }
    const Vec3 next =
        normalized(normal_along_side({(quad.ring + (ahead == 0 ? steps - 1 : 1)) % steps, quad.edge}, on), {});
    // On the ground, a corner in plan is no crease in what faces up.
    const bool smooth = !sections_[ring].is_corner() || (options_.ground && dot(own, next) > least_smooth_);
    return smooth ? own + next : own;
  }

  const SweepOptions& options_;
  bool loops_, upright_;
  double least_smooth_;
  Profile profile_;
  std::vector<PathSection> sections_;
  std::vector<Vec3> places_, normals_;
};

}  // namespace

void sweep_along(const Path& path, const SweepOptions& options, MeshBuilder& builder) {
  const Sweeper sweeper(path, options);
  sweeper.add_sides(builder);
  if (options.caps && options.profile.closed && !path.closed) {
    sweeper.add_caps(builder);
  }
}

double faces_of_sweep(const Path& path, const SweepOptions& options) {
  const Profile& profile = options.profile;
  double edges = 0;
  for (std::size_t edge = 0; edge < profile.edge_count(); ++edge) {
    const Metres across = std::fabs(profile.end_of(edge).x - profile.points[edge].x) * widest_unit(path, options);
    edges += options.ground ? std::max(1.0, across / options.longest_step) : 1;
  }
  return 2 * edges * section_count(path, options.longest_step);
}

}  // namespace croft
