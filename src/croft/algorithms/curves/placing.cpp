#include "croft/algorithms/curves/placing.hpp"

#include <algorithm>
#include <cmath>

namespace croft {
namespace {

constexpr Quat kAboutFace{0, 0, 1, 0};

Metres lowest_under(const Path& path, const Piece& piece) {
  Metres lowest = std::min(position_at(path, piece.start).z, position_at(path, piece.end).z);
  for (std::size_t segment = piece.start.segment; segment != piece.end.segment;) {
    segment = path.after(segment);
    lowest = std::min(lowest, path.vertices[segment].position.z);
  }
  return lowest;
}

class Placer {
 public:
  Placer(const Path& path, const PiecePlacing& placing) : path_(path), placing_(placing), frames_(path) {}

  void add_piece(const Piece& piece) {
    const Module& what = *piece.chosen.what;
    const Vec3 chord = piece.to - piece.from;
    const Vec2 heading = frames_.heading(piece.middle.segment);
    const Quat rotation = facing(placing_.on_slopes == OnSlopes::pitched
                                     ? rotation_along(chord, heading, vertex_at(path_, piece.middle).roll)
                                     : upright_along(chord, heading));
    Vec3 middle = lerp(piece.from, piece.to, 0.5);
    if (placing_.on_slopes == OnSlopes::stepped) {
      const Metres step = placing_.step_height;
      const Metres lowest = lowest_under(path_, piece);
      middle.z = step >= kSamePlace ? std::floor((lowest + kSamePlace / 2) / step) * step : lowest;
    }
    const Vec3 on_chord{what.bounds.center().x * piece.stretch,
                        placing_.side != 0 && !what.asset.empty() ? what.bounds.min.y : 0, 0};
    add({piece.chosen.id, middle - rotate(rotation, on_chord), rotation, {piece.stretch, 1, 1}}, what, piece.middle,
        placing_.side < 0 ? -chord.z : chord.z);
  }

  // Between two pieces that meet, or at one's free end, where the other is null.
  void add_post(const Piece* before, const Piece* after) {
    const Station station = after != nullptr ? after->start : before->end;
    const Module* what = on_corner(station) ? placing_.corner_post : placing_.post;
    const auto solid = [](const Piece* piece) { return piece != nullptr && !piece->chosen.what->empty; };
    if (what == nullptr || !(solid(before) || solid(after))) {
      return;
    }
    const auto way = [](const Piece* piece) { return piece != nullptr ? normalized(piece->to - piece->from) : Vec3{}; };
    add({after != nullptr ? combine(after->chosen.id, 0) : combine(before->chosen.id, 1), position_at(path_, station),
         facing(upright_along(way(before) + way(after), frames_.heading(station.segment)))},
        *what, station, 0);
  }

  bool meet(const Piece& before, const Piece& after) const {
    return length(position_at(path_, before.end) - position_at(path_, after.start)) < 10 * kSamePlace;
  }

  PlacedPieces placed;

 private:
  Quat facing(Quat along) const { return placing_.side < 0 ? along * kAboutFace : along; }

  bool on_corner(Station station) const {
    return std::ranges::any_of(std::array{station.segment, path_.after(station.segment)}, [&](std::size_t index) {
      const PathVertex& vertex = path_.vertices[index];
      const bool is_end = !path_.closed && (index == 0 || index == path_.segment_count());
      return (vertex.corner || is_end) && length(vertex.position - position_at(path_, station)) < 10 * kSamePlace;
    });
  }

  void add(PointRow row, const Module& what, Station station, Metres rise) {
    if (!what.empty) {
      row.id = combine(placing_.salt, row.id);
      row.bounds = what.bounds;
      placed.rows.push_back(row);
      placed.stations.push_back(station);
      placed.modules.push_back(&what);
      placed.rises.push_back(rise);
    }
  }

  const Path& path_;
  const PiecePlacing& placing_;
  Frames frames_;
};

}  // namespace

PlacedPieces place_pieces(const Path& path, std::span<const Piece> pieces, const PiecePlacing& placing) {
  Placer placer(path, placing);
  for (std::size_t index = 0; index < pieces.size(); ++index) {
    const Piece& piece = pieces[index];
    const Piece& before = pieces[(index + pieces.size() - 1) % pieces.size()];
    const Piece& after = pieces[(index + 1) % pieces.size()];
    placer.add_piece(piece);
    placer.add_post(placer.meet(before, piece) ? &before : nullptr, &piece);
    if (!placer.meet(piece, after)) {
      placer.add_post(&piece, nullptr);
    }
  }
  return std::move(placer.placed);
}

}  // namespace croft
