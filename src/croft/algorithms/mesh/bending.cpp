#include "croft/algorithms/mesh/bending.hpp"

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

#include "croft/algorithms/mesh/model_edits.hpp"
#include "croft/algorithms/mesh/sections.hpp"

namespace croft {
namespace {

// Takes faces whose x is a distance along a path into the world.
class PathSpace {
 public:
  PathSpace(const Path& path, const BendOptions& options, const Box& piece) : stretch_(options.stretch), piece_(piece) {
    const auto furthest = [](double low, double high) { return std::max(-low, high); };
    const Vec2 reach{stretch_ ? greatest_width(path) : furthest(piece.min.y, piece.max.y),
                     furthest(piece.min.z, piece.max.z)};
    sections_ = sections_along(path, {options.upright, reach});
  }

  // Onto a section that is very near, which would otherwise cut off a sliver.
  Metres snapped(Metres distance) const {
    const auto near = std::ranges::lower_bound(sections_, distance - kSamePlace, {}, &PathSection::distance);
    return near != sections_.end() && near->distance <= distance + kSamePlace ? near->distance : distance;
  }

  // `lengthening` is the distance that a metre of the piece takes.
  void add_face(const std::array<Corner, 3>& face, double lengthening, std::uint32_t material, MeshBuilder& builder) {
    const auto [least, most] = std::minmax({face[0].position.x, face[1].position.x, face[2].position.x});
    auto to = std::ranges::upper_bound(sections_.begin() + 1, sections_.end() - 1, least, {}, &PathSection::distance);
    for (bool more = true; more; ++to) {
      const PathSection& from = *(to - 1);
      clip(face, {from.distance, to->distance});
      for (Corner& corner : polygon_) {
        bend(corner, from, *to, lengthening);
      }
      builder.add_polygon(polygon_, material);
      more = to->distance < most && to + 1 != sections_.end();
    }
  }

 private:
  // Cuts are always found from an edge's own ends, in order of x, so the faces on both sides of it agree on them.
  void clip(const std::array<Corner, 3>& face, Range slab) {
    polygon_.clear();
    for (std::size_t index = 0; index < 3; ++index) {
      const Corner &a = face[index], &b = face[(index + 1) % 3];
      if (slab.low <= a.position.x && a.position.x <= slab.high) {
        polygon_.push_back(a);
      }
      const bool forward = a.position.x < b.position.x;
      const Corner &low = forward ? a : b, &high = forward ? b : a;
      for (const Metres cut : {forward ? slab.low : slab.high, forward ? slab.high : slab.low}) {
        if (low.position.x < cut && cut < high.position.x) {
          polygon_.push_back(lerp(low, high, (cut - low.position.x) / (high.position.x - low.position.x)));
          polygon_.back().position.x = cut;
        }
      }
    }
  }

  void bend(Corner& corner, const PathSection& from, const PathSection& to, double lengthening) const {
    const Vec3 at = corner.position;
    const auto place_in = [&](const PathSection& section) {
      const Metres across =
          stretch_ ? Range{-section.right_width, section.left_width}.at((at.y - piece_.min.y) / piece_.size().y) : at.y;
      return section.center + (section.left * across + section.up * at.z);
    };
    const double share = (at.x - from.distance) / (to.distance - from.distance);
    const double widening =
        stretch_ ? Range{from.left_width + from.right_width, to.left_width + to.right_width}.at(share) / piece_.size().y
                 : 1;
    const Affine local{lerp(from.leaving, to.arriving, share) * lengthening, lerp(from.left, to.left, share) * widening,
                       lerp(from.up, to.up, share)};
    corner.position = share == 1 ? place_in(to) : lerp(place_in(from), place_in(to), share);
    corner.normal = normal_map_of(local).direction(corner.normal);
  }

  bool stretch_;
  Box piece_;
  std::vector<PathSection> sections_;
  std::vector<Corner> polygon_;
};

}  // namespace

Bender::Bender(Mesh piece, const BendOptions& options)
    : piece_(std::move(piece)), options_(options), bounds_(bounds_of(piece_)), ends_(piece_.face_count()) {
  // So that a flat side bends into a smooth one.
  for (std::size_t corner = piece_.normals.size(); corner < piece_.corners.size(); ++corner) {
    piece_.normals.push_back(to_float3(normal_of(piece_.face(corner / 3))));
  }
  find_matching_ends();
}

void Bender::find_matching_ends() {
  // Each end's edges, as y and z. Those between two of its faces cancel, which leaves its outline.
  std::array<std::set<std::array<double, 4>>, 2> outlines;
  for (std::size_t face = 0; face < piece_.face_count(); ++face) {
    const Triangle corners = piece_.face(face);
    const Box box = bounds_of(corners);
    if (box.max.x > bounds_.min.x && box.min.x < bounds_.max.x) {
      continue;
    }
    ends_[face] = box.max.x == bounds_.min.x ? End::first : End::last;
    auto& outline = outlines[ends_[face] == End::first ? 0 : 1];
    for (std::size_t index = 0; index < 3; ++index) {
      const Vec3 a = corners[index], b = corners[(index + 1) % 3];
      const auto edge = std::min(std::array{a.y, a.z, b.y, b.z}, std::array{b.y, b.z, a.y, a.z});
      if (outline.erase(edge) == 0) {
        outline.insert(edge);
      }
    }
  }
  if (outlines[0] != outlines[1]) {
    std::ranges::fill(ends_, End::neither);
  }
}

double Bender::copies_in(Metres span) const { return std::max(1.0, std::round(span / options_.length)); }

double Bender::least_faces(const Path& path) const {
  double copies = 0;
  for (const Span& span : spans_of(path, options_.breaks)) {
    copies += copies_in(Ruler(path, span).length());
  }
  return copies * static_cast<double>(std::ranges::count(ends_, End::neither));
}

void Bender::bend_along(const Path& path, MeshBuilder& builder, const std::function<void()>& after_face) const {
  std::vector<Span> spans = spans_of(path, options_.breaks);
  if (spans[0].first > 0) {
    // The last span would run on past the start, where distances begin again.
    Path turned{path.vertices, true};
    std::ranges::rotate(turned.vertices, turned.vertices.begin() + static_cast<std::ptrdiff_t>(spans[0].first));
    bend_along(turned, builder, after_face);
    return;
  }
  PathSpace space(path, options_, bounds_);
  const Ruler ruler(path);
  const auto add_copy = [&](Range along) {
    for (std::size_t face = 0; face < piece_.face_count(); ++face) {
      const bool shows = ends_[face] == End::first ? along.low == 0 : along.high == ruler.length();
      if (ends_[face] != End::neither && (path.closed || !shows)) {
        continue;
      }
      std::array corners{corner_of(piece_, 3 * face), corner_of(piece_, 3 * face + 1), corner_of(piece_, 3 * face + 2)};
      for (Corner& corner : corners) {
        const double share = (corner.position.x - bounds_.min.x) / bounds_.size().x;
        corner.position.x = share == 1 ? along.high : space.snapped(along.at(share));
      }
      space.add_face(corners, (along.high - along.low) / bounds_.size().x, piece_.face_materials[face], builder);
      after_face();
    }
  };
  for (const Span& span : spans) {
    const Range along{ruler.distance_to({span.first, 0}), ruler.distance_to({span.first + span.count - 1, 1})};
    const double copies = copies_in(Ruler(path, span).length());
    const auto joint = [&](std::size_t copy) { return space.snapped(along.at(static_cast<double>(copy) / copies)); };
    for (std::size_t copy = 0; copy < static_cast<std::size_t>(copies); ++copy) {
      add_copy({joint(copy), joint(copy + 1)});
    }
  }
}

}  // namespace croft
