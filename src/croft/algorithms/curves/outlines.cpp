#include "croft/algorithms/curves/outlines.hpp"

#include <algorithm>

#include "croft/algorithms/curves/area_booleans.hpp"
#include "croft/algorithms/curves/segment_math.hpp"
#include "croft/algorithms/curves/stations.hpp"
#include "croft/core/hash.hpp"
#include "croft/core/maths.hpp"

namespace croft {
namespace {

constexpr double kWidestArcStep = 15;  // Degrees.

// A vertex that a walk beside a path comes to.
struct Post {
  std::uint32_t row = 0;
  /// To the right of the walk.
  Metres aside = 0;
  std::uint64_t control = 0;
  /// Where the walk turns back at the end of an open path: how far aside it is after that.
  std::optional<Metres> aside_after;
};

Vec2 turned_by(Vec2 direction, double degrees) {
  const auto [sin, cos] = maths::sin_cos_degrees(degrees);
  return direction * cos + left_of(direction) * sin;
}

// Draws the line that keeps to one side of a closed walk. On the inside of a corner it goes by way of the corner
// itself, so that it winds round just what a strip beside each segment and a wedge at each corner do. Clipping then
// leaves the true outline, however the line crosses itself.
class SideLine {
 public:
  SideLine(const Path& path, const OutlineStyle& style) : path_(path), style_(style) {}

  Path along(std::span<const Post> posts) {
    for (std::size_t index = 0; index < posts.size(); ++index) {
      post_ = posts[index];
      drawn_ = 0;
      const Vec2 in = place_of(post_) - place_of(posts[(index + posts.size() - 1) % posts.size()]);
      const Vec2 out = place_of(posts[(index + 1) % posts.size()]) - place_of(post_);
      post_.aside_after ? draw_end(unit_or_zero(in)) : draw_corner(in, out);
    }
    return {std::move(vertices_), true, Points{.attributes = path_.attributes}.subset(rows_).attributes};
  }

 private:
  Vec2 place_of(const Post& post) const { return path_.vertices[post.row].position.plan(); }

  void draw(Vec2 offset, bool is_control, bool corner) {
    const std::uint64_t control = is_control && post_.control != 0 ? combine(post_.control, drawn_++) : 0;
    vertices_.push_back(
        {.position = path_.vertices[post_.row].position + on_ground(offset), .control = control, .corner = corner});
    rows_.push_back(post_.row);
  }

  // Between its ends, which are not drawn.
  void draw_arc(Vec2 from, double degrees) {
    const double least_cosine = std::max(0.0, 1 - kArcTolerance / std::max(length(from), kArcTolerance));
    const double widest = std::min(kWidestArcStep, 2 * maths::acos(least_cosine) * kDegreesPerRadian);
    const auto steps = static_cast<int>(std::ceil(std::abs(degrees) / widest));
    for (int step = 1; step < steps; ++step) {
      draw(turned_by(from, degrees * step / steps), false, false);
    }
  }

  void draw_end(Vec2 ahead) {
    const Vec2 right = left_of(ahead) * -post_.aside;
    const Vec2 left = left_of(ahead) * *post_.aside_after;
    if (style_.sharp) {
      const Vec2 beyond = ahead * std::max(style_.margin, 0.0);
      draw(right + beyond, true, true);
      draw(left + beyond, true, true);
      return;
    }
    const bool uneven = post_.aside != *post_.aside_after;
    draw(right, true, false);
    draw_arc(right, 90);
    draw(ahead * post_.aside, false, uneven);
    if (uneven) {
      draw(ahead * *post_.aside_after, false, true);
    }
    draw_arc(ahead * *post_.aside_after, 90);
    draw(left, true, false);
  }

  void draw_corner(Vec2 way_in, Vec2 way_out) {
    const Vec2 in = unit_or_zero(way_in);
    const Vec2 out = unit_or_zero(way_out);
    const Vec2 first = left_of(in) * -post_.aside;
    const Vec2 second = left_of(out) * -post_.aside;
    const double cosine = dot(in, out);
    const Metres reach = std::abs(post_.aside);
    const bool corner = path_.vertices[post_.row].corner;
    const bool outside = cross(in, out) * post_.aside > 0 || (cross(in, out) == 0 && cosine < 0);
    if (cosine >= -0.5) {
      const Vec2 mitre = (first + second) * (1 / (1 + cosine));
      const bool slight = length(mitre) - reach <= kArcTolerance;
      const bool fits = length(mitre - first) <= std::min(length(way_in), length(way_out)) / 2;
      if (outside ? slight || style_.sharp : slight && fits) {
        draw(mitre, true, corner);
        return;
      }
    }
    if (outside && style_.sharp) {
      draw(first + in * reach, true, true);
      draw(second - out * reach, true, true);
      return;
    }
    draw(first, true, false);
    if (outside) {
      const double turn = maths::atan2(std::abs(cross(in, out)), cosine) * kDegreesPerRadian;
      draw_arc(first, post_.aside > 0 ? turn : -turn);
    } else {
      draw({}, false, true);
    }
    draw(second, corner, false);
  }

  const Path& path_;
  OutlineStyle style_;
  Post post_;
  std::uint64_t drawn_ = 0;
  std::vector<PathVertex> vertices_;
  std::vector<std::uint32_t> rows_;
};

// A post for each vertex but those straight above or below the one before. `aside` gives a vertex's distance.
template <class Aside>
std::vector<Post> posts_along(const Path& path, std::uint64_t side, const Aside& aside) {
  std::vector<Post> posts;
  const auto is_on = [&](const Post& post, std::size_t row) {
    return length(path.vertices[post.row].position.plan() - path.vertices[row].position.plan()) < kSamePlace;
  };
  for (std::uint32_t row = 0; row < path.vertices.size(); ++row) {
    if (const PathVertex& vertex = path.vertices[row]; posts.empty() || !is_on(posts.back(), row)) {
      posts.push_back({row, aside(vertex), vertex.control != 0 ? combine(vertex.control, side) : 0});
    }
  }
  if (path.closed && posts.size() > 1 && is_on(posts.back(), 0)) {
    posts.pop_back();
  }
  return posts;
}

void add_corridor(const Path& path, const OutlineStyle& style, Curve& windings) {
  const auto with_margin = [&](Metres width) { return std::max(0.0, width + style.margin); };
  auto right = posts_along(path, 0, [&](const PathVertex& vertex) { return with_margin(vertex.right_width); });
  auto left = posts_along(path, 1, [&](const PathVertex& vertex) { return with_margin(vertex.left_width); });
  if (right.size() < 2) {
    return;
  }
  std::ranges::reverse(left);
  if (path.closed) {
    windings.paths.push_back(SideLine(path, style).along(left));
  } else {
    right.back().aside_after = left.front().aside;
    left.back().aside_after = right.front().aside;
    right.erase(right.begin());
    right.insert(right.end(), left.begin() + 1, left.end());
  }
  windings.paths.push_back(SideLine(path, style).along(right));
}

}  // namespace

Curves outlines_of(const Curves& curves, const OutlineStyle& style) {
  ShapesMaker<Curve> corridors(curves.rows);
  for (std::size_t curve = 0; curve < curves.size(); ++curve) {
    Curve windings;
    for (const Path& path : curves[curve].paths) {
      if (!path.closed || !style.areas) {
        add_corridor(path, style, windings);
      }
    }
    if (!windings.paths.empty()) {
      corridors.add(std::move(windings), curve);
    }
  }
  // Joined first, so that they do not shrink away from each other. That also puts each inside on the left.
  const Curves areas = style.areas ? united(curves) : curves.subset({});
  ShapesMaker<Curve> edges(areas.rows);
  for (std::size_t area = 0; area < areas.size(); ++area) {
    Curve windings;
    for (const Path& path : areas[area].paths) {
      const auto posts = posts_along(path, 0, [&](const PathVertex& /*vertex*/) { return style.margin; });
      windings.paths.push_back(SideLine(path, style).along(posts));
    }
    edges.add(std::move(windings), area);
  }
  // What a shrunk area winds round clockwise must not eat into anything else.
  std::vector<Curves> parts{wound_by(corridors.finish())};
  const Curves offset = edges.finish();
  if (style.margin >= 0) {
    parts.push_back(wound_by(offset));
  }
  for (std::uint32_t area = 0; area < offset.size() && style.margin < 0; ++area) {
    parts.push_back(wound_by(offset.subset(std::array{area})));
  }
  // Always, so that no id depends on whether there is a curve of the other kind somewhere.
  return united(in_id_order(parts));
}

}  // namespace croft
