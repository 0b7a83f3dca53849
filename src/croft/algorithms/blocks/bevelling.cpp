#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "croft/algorithms/blocks/edit_steps.hpp"
#include "croft/core/error.hpp"
#include "croft/core/maths.hpp"

namespace croft {
namespace {

// Around each vertex, the chosen edges part the others into sectors. Each sector gets new vertices, on its edges or
// within its one face. A strip then joins the sectors on the two sides of a chosen edge, and a cap those of a vertex.
class Bevel {
 public:
  Bevel(const Solid& solid, const Selection& selection, Metres width)
      : solid_(solid),
        edges_(solid),
        normals_(blocks::face_normals(solid)),
        width_(width),
        chosen_(edges_.size()),
        starts_(edges_.size()),
        edited_(solid) {
    choose_edges(selection);
    std::vector<bool> walked(edges_.size());
    for (std::uint32_t edge = 0; edge < edges_.size(); ++edge) {
      starts_[edge] = {edges_.from(edge)};
    }
    for (const bool from_edge : {true, false}) {
      for (std::uint32_t first = 0; first < edges_.size(); ++first) {
        if (!walked[first] &&
            (from_edge ? chosen_[first] : std::ranges::count(selection.vertices, edges_.from(first)) > 0)) {
          Edges fan;
          for (std::uint32_t edge = first; !walked[edge]; edge = edges_.turned(edge)) {
            walked[edge] = true;
            fan.push_back(edge);
          }
          from_edge ? open_fan(fan) : cut_corner(fan);
        }
      }
    }
  }

  Solid finish() {
    std::uint32_t edge = 0;
    for (std::size_t face = 0; face < solid_.faces.size(); ++face) {
      for (auto& loop : edited_.faces[face].loops) {
        const std::uint32_t end = edge + loop.size();
        for (loop.clear(); edge < end; ++edge) {
          loop.insert(loop.end(), {starts_[edges_.turned(edge)].back(), starts_[edge].front()});
          blocks::check_edge_survives(edited_, {edges_.from(edge), edges_.to(edge)},
                                      {loop.back(), starts_[edges_.twin(edge)].back()});
        }
        loop.erase(std::ranges::unique(loop).begin(), loop.end());
      }
    }
    for (edge = 0; edge < edges_.size(); ++edge) {
      if (const std::uint32_t twin = edges_.twin(edge); chosen_[edge] && edge < twin) {
        Vertices strip = starts_[edge];
        strip.insert(strip.end(), starts_[twin].begin(), starts_[twin].end());
        add_face(strip, edge);
      }
    }
    drop_unused_vertices(edited_);
    return std::move(edited_);
  }

 private:
  using Edges = std::vector<std::uint32_t>;
  using Vertices = std::vector<std::uint32_t>;

  void choose_edges(const Selection& selection) {
    // For its checks.
    vertices_of(solid_, selection);
    const auto choose = [&](std::uint32_t edge) { chosen_[edge] = chosen_[edges_.twin(edge)] = true; };
    std::ranges::for_each(selection.edges, [&](auto ends) { choose(edges_.between(ends[0], ends[1])); });
    for (std::uint32_t edge = 0; edge < edges_.size(); ++edge) {
      if (std::ranges::count(selection.faces, edges_.face(edge)) > 0) {
        choose(edge);
      }
    }
  }

  Vec3 start(std::uint32_t edge) const { return solid_.vertices[edges_.from(edge)]; }
  Vec3 span(std::uint32_t edge) const { return solid_.vertices[edges_.to(edge)] - start(edge); }
  Vec3 inwards(std::uint32_t edge) const {
    return blocks::way_inwards(solid_, edges_, edge, normals_[edges_.face(edge)]);
  }

  void add_face(Vertices loop, std::uint32_t beside) {
    if (loop.size() >= 3) {
      edited_.faces.push_back({{std::move(loop)}, solid_.faces[edges_.face(beside)].material});
    }
  }

  // The share of an edge at which it is the width away from a chosen one. It is negative at a reflex corner.
  double share_clear_of(std::uint32_t edge, std::uint32_t chosen) const {
    constexpr double kLeastSine = 0.02;
    const double rate = dot(span(edge), inwards(chosen));
    if (std::abs(rate) < kLeastSine * length(span(edge))) {
      blocks::refuse_edit(
          {fmt::format("a bevel would end where its edge runs straight on to vertex {}", edges_.to(edge)), start(edge)},
          "choose that edge too");
    }
    return width_ / rate;
  }

  std::uint32_t slide(std::uint32_t edge, double share) {
    starts_[edge] = {blocks::add_vertex(edited_, start(edge) + span(edge) * share)};
    return starts_[edge][0];
  }

  // Ends those edges where they pass through a strip's plane. Returns whether they all do, near their vertex.
  bool slide_into_strip(std::span<const std::uint32_t> between, Vec3 through, Vec3 normal) {
    const auto share = [&](std::uint32_t edge) { return dot(through - start(edge), normal) / dot(span(edge), normal); };
    if (!std::ranges::all_of(between, [&](std::uint32_t edge) { return share(edge) > 0 && share(edge) < 0.9; })) {
      return false;
    }
    std::ranges::for_each(between, [&](std::uint32_t edge) { slide(edge, share(edge)); });
    return true;
  }

  struct Sector {
    /// Counter-clockwise.
    Vertices vertices;
    /// Whether they all lie on the strip of the vertex's only chosen edge, which then needs no cap.
    bool ends_strip = false;
  };

  Sector open_sector(std::uint32_t first, std::span<const std::uint32_t> between, std::uint32_t last) {
    const std::uint32_t arriving = edges_.twin(last);
    if (between.empty()) {
      const std::array<blocks::Demand, 2> demands{{{inwards(first), width_}, {inwards(arriving), width_}}};
      return {{blocks::add_vertex(edited_, start(first) + blocks::move_meeting(demands))}};
    }
    const double near = share_clear_of(between.front(), first), far = share_clear_of(between.back(), arriving);
    if (between.size() == 1) {
      return {{slide(between[0], (near + far) / 2)}};
    }
    const std::uint32_t one = slide(between.front(), near), other = slide(between.back(), far);
    const Vec3 through = edited_.vertices[one], across = edited_.vertices[other] - through;
    Sector sector{.ends_strip = first == last && slide_into_strip(between.subspan(1, between.size() - 2), through,
                                                                  cross(across, span(first)))};
    std::ranges::for_each(between, [&](std::uint32_t edge) { sector.vertices.push_back(starts_[edge][0]); });
    sector.vertices.erase(std::ranges::unique(sector.vertices).begin(), sector.vertices.end());
    return sector;
  }

  // The fan starts at a chosen edge.
  void open_fan(const Edges& fan) {
    Vertices cap;
    std::ranges::for_each(fan, [&](std::uint32_t edge) { starts_[edge].resize(chosen_[edge] ? 2 : 1); });
    for (auto first = fan.begin(); first != fan.end();) {
      const auto next = std::find_if(first + 1, fan.end(), [&](std::uint32_t edge) { return chosen_[edge]; });
      const std::uint32_t last = next != fan.end() ? *next : fan[0];
      const Sector sector = open_sector(*first, {first + 1, next}, last);
      if (sector.ends_strip) {
        starts_[last] = sector.vertices;
        return;
      }
      starts_[*first].front() = sector.vertices.front();
      starts_[last].back() = sector.vertices.back();
      cap.insert(cap.end(), sector.vertices.begin(), sector.vertices.end());
      first = next;
    }
    add_face(cap, fan[0]);
  }

  void cut_corner(const Edges& fan) {
    Vertices cap;
    std::ranges::for_each(fan, [&](std::uint32_t edge) { cap.push_back(slide(edge, width_ / length(span(edge)))); });
    add_face(cap, fan[0]);
  }

  const Solid& solid_;
  HalfEdges edges_;
  std::vector<Vec3> normals_;
  Metres width_;
  std::vector<bool> chosen_;
  /// Where each half-edge now starts: at one vertex, or if it is chosen, at the end of its strip, from left to right.
  std::vector<Vertices> starts_;
  Solid edited_;
};

}  // namespace

Selection sharp_edges(const Solid& solid, double degrees) {
  const HalfEdges edges(solid);
  const std::vector<Vec3> normals = blocks::face_normals(solid);
  const double most = maths::sin_cos_degrees(degrees).cos + 1e-9;
  Selection selection;
  for (std::uint32_t edge = 0; edge < edges.size(); ++edge) {
    if (edge < edges.twin(edge) && dot(normals[edges.face(edge)], normals[edges.face(edges.twin(edge))]) <= most) {
      selection.edges.push_back({edges.from(edge), edges.to(edge)});
    }
  }
  return selection;
}

Solid bevel_parts(const Solid& solid, const Selection& selection, Metres width) {
  if (!(width > 0)) {
    throw Error("a bevel's width must be more than 0; give it in metres");
  }
  constexpr double kFlatDegrees = 1;
  return blocks::checked_edit(
      Bevel(solid, selection.empty() ? sharp_edges(solid, kFlatDegrees) : selection, width).finish(), solid,
      "give a smaller width, or choose other edges");
}

}  // namespace croft
