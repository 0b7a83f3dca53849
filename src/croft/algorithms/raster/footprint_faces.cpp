#include <tuple>

#include "croft/algorithms/curves/segment_math.hpp"
#include "croft/algorithms/raster/distance_field.hpp"
#include "croft/algorithms/raster/filled_raster.hpp"
#include "croft/algorithms/raster/footprint.hpp"
#include "croft/algorithms/raster/footprint_stamp.hpp"
#include "croft/algorithms/raster/sampling.hpp"

namespace croft {
namespace {

constexpr float kNoFace = std::numeric_limits<float>::lowest();

// A face's edge in plan, from its western end, and the side of it that the face lies on.
struct ShadowEdge {
  Vec2 from, to;
  int side = 0;

  auto key() const { return std::tie(from.x, from.y, to.x, to.y); }
};

void add_edges(const Triangle& face, std::vector<ShadowEdge>& edges) {
  for (std::size_t corner = 0; corner < 3; ++corner) {
    Vec2 from = face[corner].plan(), to = face[(corner + 1) % 3].plan();
    if (std::tie(to.x, to.y) < std::tie(from.x, from.y)) {
      std::swap(from, to);
    }
    const double left = cross(to - from, face[(corner + 2) % 3].plan() - from);
    edges.push_back({from, to, (left > 0 ? 1 : 0) + (left < 0 ? 2 : 0)});
  }
}

// An edge with a face on each side is never the nearest from outside, and most are such.
void stamp_outer_edges(std::vector<ShadowEdge>& edges, Fade fade, Raster& mask) {
  std::ranges::sort(edges, {}, &ShadowEdge::key);
  for (std::size_t next = 0; next < edges.size();) {
    const ShadowEdge& edge = edges[next];
    int sides = 0;
    for (; next < edges.size() && edges[next].key() == edge.key(); ++next) {
      sides |= edges[next].side;
    }
    if (sides != 3) {
      raise_samples(mask, region_around(edge.from, edge.to).grown(fade.reach()), [&](Vec2 place) {
        return fade.at(std::sqrt(approach(edge.from - place, edge.to - place).squared_distance));
      });
    }
  }
}

Raster ground_in(const Raster& ground, const Window& window) {
  Raster heights(window);
  Buffer<double> x(window.width());
  std::ranges::generate(x, [&, i = window.west]() mutable { return window.place(i++); });
  for (std::int64_t j = window.south; j < window.north; ++j) {
    std::ranges::transform(sample(ground, x, Buffer<double>(x.size(), window.place(j))), heights.row(j).begin(),
                           [](double height) { return static_cast<float>(height - kFlushWithGround); });
  }
  return heights;
}

}  // namespace

Raster footprint_of(std::span<const PlacedMeshes> placed, Fade fade, const Window& window) {
  Raster mask = filled_raster(window, 0);
  std::vector<ShadowEdge> edges;
  for (const PlacedMeshes& one : placed) {
    edges.clear();
    one.faces_near(window.region().grown(fade.reach()), [&](const Triangle& face, const Material& /*material*/) {
      raise_samples(mask, plan_of(bounds_of(face)), [&](Vec2 place) { return height_in(face, place) ? 1.0F : 0.0F; });
      if (fade.margin + fade.falloff > 0) {
        add_edges(face, edges);
      }
    });
    stamp_outer_edges(edges, fade, mask);
  }
  return mask;
}

Raster top_face_mask(std::span<const PlacedMeshes> placed, const std::function<bool(const Material&)>& chosen,
                     const Raster* ground, const Window& window) {
  Raster mask = filled_raster(window, kNoFace);
  Raster others = ground != nullptr ? ground_in(*ground, window) : filled_raster(window, kNoFace);
  for (const PlacedMeshes& one : placed) {
    one.faces_near(window.region().grown(Fade::kSlack), [&](const Triangle& face, const Material& material) {
      raise_samples(chosen(material) ? mask : others, plan_of(bounds_of(face)),
                    [&](Vec2 place) { return static_cast<float>(height_in(face, place).value_or(kNoFace)); });
    });
  }
  for (std::int64_t j = window.south; j < window.north; ++j) {
    std::ranges::transform(mask.row(j), others.row(j), mask.row(j).begin(),
                           [](float top, float other) { return top > kNoFace && top >= other ? 1.0F : 0.0F; });
  }
  return mask;
}

std::int64_t fade_halo(Fade fade, Metres spacing) {
  const Metres band = std::max(-fade.margin, fade.margin + fade.falloff);
  return band > 0 ? static_cast<std::int64_t>(std::ceil(band / spacing)) + 2 : 0;
}

Raster faded(const Raster& mask, Fade fade, const Window& window) {
  const std::int64_t halo = fade_halo(fade, window.spacing);
  if (halo == 0) {
    return mask.cropped(window);
  }
  const Metres limit = window.place(halo - 1);
  const Raster outside = distances_to(mask, limit, window);
  Raster inside = filled_raster(window, static_cast<float>(limit));
  if (fade.margin < 0) {
    Raster gaps(mask.window());
    for (std::int64_t j = gaps.window().south; j < gaps.window().north; ++j) {
      std::ranges::transform(mask.row(j), gaps.row(j).begin(), [](float value) { return 1 - value; });
    }
    inside = distances_to(gaps, limit, window);
  }
  for (std::int64_t j = window.south; j < window.north; ++j) {
    std::ranges::transform(outside.row(j), inside.row(j), inside.row(j).begin(), [&](float out, float in) {
      return fade.at(out > 0 ? out - window.spacing / 2 : window.spacing / 2 - in);
    });
  }
  return inside;
}

}  // namespace croft
