#include "croft/algorithms/ways/paving.hpp"

#include <set>

#include "croft/algorithms/curves/outlines.hpp"
#include "croft/algorithms/curves/segment_math.hpp"
#include "croft/algorithms/curves/stations.hpp"
#include "croft/algorithms/mesh/mesh_builder.hpp"
#include "croft/algorithms/raster/filled_raster.hpp"
#include "croft/algorithms/raster/sampling.hpp"
#include "croft/algorithms/ways/bed_field.hpp"
#include "croft/algorithms/ways/earthworks.hpp"
#include "croft/algorithms/ways/still_water.hpp"

namespace croft {
namespace {

constexpr Metres kOnOutline = 1e-3;
// Further above the ground than this, a verge is part of a bridge, and is paved.
constexpr Metres kDeckHeight = 0.5;
// Squares are skipped in blocks of this many a side.
constexpr std::int64_t kPavedBlock = 4;

// Growing and then shrinking rounds off the inside corners, and nothing else.
Curves paved_outline(const Curves& curves, const PavingStyle& style) {
  const Metres radius = style.corner_radius > 0 ? style.corner_radius + style.verge : 0;
  const Curves grown = outlines_of(curves, {.margin = style.margin + radius, .areas = false});
  return radius > 0 ? outlines_of(grown, {.margin = -radius}) : grown;
}

struct Probe {
  Vec2 place;
  // How far outside the outline it is.
  Metres outside = 0;
};

// Cuts the triangles of one piece into bands: what is inside the outline, and the verge.
class PieceCutter {
 public:
  PieceCutter(const AreaIndex& outline, const PavingStyle& style, const Raster& heights, const Raster& ground)
      : outline_(outline), style_(style), heights_(heights), ground_(ground) {
    if (style.verge > 0) {
      levels_.push_back(style.verge);
    }
  }

  void add_block(const Window& block) {
    const Metres far = style_.verge + kPavedBlock * block.spacing;
    if (outline_.signed_distance(block.region().center(), far) >= far) {
      return;
    }
    std::array<std::array<Probe, kPavedBlock + 1>, kPavedBlock + 1> probes;
    for (std::int64_t j = 0; j <= block.height(); ++j) {
      for (std::int64_t i = 0; i <= block.width(); ++i) {
        probes[j][i] = probe({block.place(block.west + i), block.place(block.south + j)});
        if (i > 0 && j > 0) {
          add_triangle({probes[j - 1][i - 1], probes[j - 1][i], probes[j][i]});
          add_triangle({probes[j - 1][i - 1], probes[j][i], probes[j][i - 1]});
        }
      }
    }
  }

  Mesh finish() const {
    const Buffer<double> z = sample(heights_, x_, y_);
    const bool has_decks = style_.ground == PavingStyle::Ground::lifts_it && style_.verge > 0;
    const Buffer<double> below = has_decks ? sample(ground_, x_, y_) : z;
    const Gradients rise = sample_gradients(heights_, x_, y_);
    // Near the piece, so that floats hold the coordinates, and a whole number of repeats from the world's origin.
    const Vec2 near = heights_.window().region().center() * (1 / style_.texture_size);
    MeshBuilder builder(style_.materials);
    std::vector<Corner> corners;
    for (const Face& face : faces_) {
      corners.clear();
      for (std::size_t at = face.first; at < face.first + face.count; ++at) {
        corners.push_back({.position = {x_[at], y_[at], z[at] + style_.lift},
                           .normal = face.is_wall ? Vec3{} : Vec3{-rise.east[at], -rise.north[at], 1},
                           .uv = {x_[at] / style_.texture_size - std::round(near.x),
                                  std::round(near.y) - y_[at] / style_.texture_size}});
      }
      if (face.is_wall) {
        corners = {corners[1], corners[0], corners[0], corners[1]};
        corners[2].position.z -= style_.thickness;
        corners[3].position.z -= style_.thickness;
      }
      const bool is_deck = has_decks && z[face.first] - below[face.first] > kDeckHeight;
      builder.add_polygon(corners, is_deck ? 0 : face.band);
    }
    return builder.finish();
  }

 private:
  struct Face {
    std::size_t first = 0, count = 0;
    std::uint32_t band = 0;
    bool is_wall = false;
  };
  // A place on the way round a triangle. A corner is in one band, and a crossing is in two.
  struct Stop {
    Vec2 place;
    std::size_t low = 0, high = 0;
  };

  Probe probe(Vec2 place) const {
    const Metres outside = outline_.signed_distance(place, style_.verge + 2 * style_.spacing);
    if (style_.ground != PavingStyle::Ground::hides_it || outside > style_.spacing) {
      return {place, outside};
    }
    const std::array x{place.x};
    const std::array y{place.y};
    const Metres buried = sample(ground_, x, y)[0] - sample(heights_, x, y)[0] - style_.lift - kShoreTuck;
    return {place, std::max(outside, buried)};
  }

  std::size_t band_of(const Probe& at) const { return std::ranges::upper_bound(levels_, at.outside) - levels_.begin(); }

  // By false position, and halving where that is slow. Both triangles beside an edge come to the same place.
  Probe crossing(Probe in, Probe out, Metres level) const {
    for (int step = 0; step < 16 && std::min(level - in.outside, out.outside - level) > kOnOutline; ++step) {
      const double fraction = step % 3 == 2 ? 0.5 : (level - in.outside) / (out.outside - in.outside);
      const Probe between = probe(part_way(in.place, out.place, fraction));
      (between.outside < level ? in : out) = between;
    }
    return level - in.outside < out.outside - level ? in : out;
  }

  void add_triangle(const std::array<Probe, 3>& corners) {
    stops_.clear();
    for (std::size_t side = 0; side < corners.size(); ++side) {
      const Probe& from = corners[side];
      const Probe& to = corners[(side + 1) % corners.size()];
      stops_.push_back({from.place, band_of(from), band_of(from)});
      const auto first = static_cast<std::ptrdiff_t>(stops_.size());
      const bool outwards = from.outside < to.outside;
      const Probe& out = outwards ? to : from;
      Probe in = outwards ? from : to;
      for (std::size_t band = band_of(in); band < band_of(out); ++band) {
        in = crossing(in, out, levels_[band]);
        stops_.insert(outwards ? stops_.end() : stops_.begin() + first, {in.place, band, band + 1});
      }
    }
    for (std::uint32_t band = 0; band < levels_.size(); ++band) {
      add_band(band);
    }
  }

  void add_band(std::uint32_t band) {
    const std::size_t first = x_.size();
    const auto add = [&](const Stop& stop) {
      x_.push_back(stop.place.x);
      y_.push_back(stop.place.y);
    };
    const auto is_in = [&](const Stop& stop) { return stop.low == band || stop.high == band; };
    for (const Stop& stop : stops_) {
      if (is_in(stop)) {
        add(stop);
      }
    }
    if (x_.size() == first) {
      return;
    }
    faces_.push_back({first, x_.size() - first, band});
    const auto is_outside = [&](std::size_t at) { return stops_[at % stops_.size()].low == levels_.size(); };
    for (std::size_t at = 0; at < stops_.size() && style_.thickness > 0; ++at) {
      if (is_in(stops_[at]) && is_outside(at + 1)) {
        faces_.push_back({x_.size(), 2, band, true});
        add(stops_[at]);
        add(stops_[(at + (is_outside(at + 2) ? 3 : 2)) % stops_.size()]);
      }
    }
  }

  const AreaIndex& outline_;
  const PavingStyle& style_;
  const Raster& heights_;
  const Raster& ground_;
  std::vector<Metres> levels_{0};
  std::vector<Stop> stops_;
  std::vector<Face> faces_;
  std::vector<double> x_, y_;
};

}  // namespace

Paving::Paving(const Curves& curves, PavingStyle style)
    : style_(std::move(style)), curves_(curves, CurveIndex::Areas::left_out), outline_(paved_outline(curves, style_)) {}

std::vector<Window> Paving::pieces(std::int64_t side) const {
  const Metres size = static_cast<double>(side) * style_.spacing;
  const Metres step = std::min(size / 2, 8 * style_.spacing);
  const Metres reach = style_.margin + 2 * style_.verge + style_.corner_radius + step;
  std::set<std::pair<std::int64_t, std::int64_t>> squares;
  for (std::size_t curve = 0; curve < curves_.curves().size(); ++curve) {
    for (const Path& path : curves_.curves()[curve].paths) {
      for (const PathVertex& vertex : subdivided(path, step).vertices) {
        const Region place = region_around(vertex.position.plan(), vertex.position.plan());
        const Window near = Window::squares(place.grown(reach + std::max(vertex.left_width, vertex.right_width)), size);
        for (std::size_t at = 0; at < near.size(); ++at) {
          squares.emplace(near.south + at / near.width(), near.west + at % near.width());
        }
      }
    }
  }
  std::vector<Window> found;
  found.reserve(squares.size());
  for (const auto& [j, i] : squares) {
    found.push_back({style_.spacing, i * side, j * side, (i + 1) * side, (j + 1) * side});
  }
  return found;
}

Window Paving::ground_window(const Window& piece) const {
  return Window::around(piece.region(), style_.ground_spacing).grown(2);
}

Raster Paving::heights_for(const Window& piece, const Raster& ground) const {
  const Window window = ground_window(piece);
  // Far enough for the normals at its edges. The shoulder is that of a carving with the verge as its margin.
  const Metres beyond = style_.margin + style_.verge + style_.corner_radius + style_.spacing + 4 * window.spacing;
  const BedField field(curves_, window, {style_.verge + kShoulderSamples * window.spacing, beyond});
  Raster heights = filled_raster(window, 0);
  for (std::int64_t j = window.south; j < window.north && !field.empty(); ++j) {
    for (std::int64_t i = window.west; i < window.east; ++i) {
      if (const auto bed = field.at(i, j)) {
        const auto height = static_cast<float>(bed->height);
        heights.row(j)[i - window.west] =
            style_.ground == PavingStyle::Ground::lifts_it ? std::max(height, ground.at(i, j)) : height;
      }
    }
  }
  return heights;
}

Mesh Paving::mesh_of(const Window& piece, const Raster& ground) const {
  const Raster heights = heights_for(piece, ground);
  PieceCutter cutter(outline_, style_, heights, ground);
  for (std::int64_t j = piece.south; j < piece.north; j += kPavedBlock) {
    for (std::int64_t i = piece.west; i < piece.east; i += kPavedBlock) {
      cutter.add_block(overlap(piece, {piece.spacing, i, j, i + kPavedBlock, j + kPavedBlock}));
    }
  }
  return cutter.finish();
}

}  // namespace croft
