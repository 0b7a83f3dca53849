#include "croft/algorithms/curves/fitting.hpp"

#include <algorithm>
#include <cmath>

namespace croft {
namespace {

constexpr int kMostRounds = 40;
constexpr Metres kCloseEnough = 1e-7;
// The tangent of half of a turn of 166 degrees, which stands for all sharper ones.
constexpr double kWidestWedge = 8;

// How far the back corner of a thing of depth 1 passes a line square to `ahead`, if it runs along `behind`.
double overhang(Vec2 behind, Vec2 ahead, double side) {
  const double turn = cross(behind, ahead) * side;
  return turn <= 0 ? 0 : turn >= kWidestWedge * dot(behind, ahead) ? kWidestWedge : turn / dot(behind, ahead);
}

struct Lengths {
  Metres stretching = 0, rigid = 0;

  Metres total() const { return stretching + rigid; }
};

// A piece needs more of the path than its own length: a chord is shorter than its arc, and a back needs room. That
// excess depends on where the piece lies, so it is found by laying the pieces again until it settles.
class SpanFitter {
 public:
  SpanFitter(const Path& path, const Frames& frames, const Span& span, const Grammar& grammar, const Fitting& fitting)
      : path_(path),
        frames_(frames),
        span_(span),
        grammar_(grammar),
        fitting_(fitting),
        ruler_(path, span, fitting.measure) {
    start_ = corner_room({span.first, 0});
    room_ = ruler_.length() - start_ - corner_room({(span.first + span.count - 1) % path.segment_count(), 1});
  }

  std::vector<Piece> fit() {
    if (room_ < kSamePlace) {
      return {};
    }
    if (fitting_.stretch) {
      choose({room_, true});
      if (lay() && fitting_.side != 0 && stretches()) {
        choose({room_ - total_excess(), true});
      }
      if (stretches() && lay()) {
        return pieces_;
      }
    }
    for (Metres room = room_; choose({room, false}), !lay();) {
      room = std::min(room_ - total_excess(), lengths_.total() - 2 * kSamePlace);
      // On a tangled path the excess may be far more than fewer pieces would have.
      room = std::max(room, lengths_.total() / 2);
    }
    return pieces_;
  }

 private:
  Metres corner_room(Station end) const {
    const Metres deepest = std::ranges::max_element(grammar_.modules, {}, &Module::depth)->depth;
    const Vec2 own = frames_.direction(end).plan();
    const Vec2 halfway = frames_.halfway_direction(end).plan();
    return deepest *
           (end.fraction == 0 ? overhang(halfway, own, fitting_.side) : overhang(own, halfway, fitting_.side));
  }

  void choose(Leeway room) {
    pieces_.clear();
    lengths_ = {};
    for (const Chosen& chosen : choose_modules(grammar_, room, span_.id, fitting_.random)) {
      pieces_.push_back({chosen});
      (gives(pieces_.back()) ? lengths_.stretching : lengths_.rigid) += chosen.what->length;
    }
    excess_.assign(pieces_.size(), 0);
  }

  bool gives(const Piece& piece) const { return fitting_.stretch && piece.chosen.what->stretches; }
  bool stretches() const { return lengths_.stretching > 0; }
  Metres measured(Vec3 chord) const {
    return fitting_.measure == Measure::in_plan ? length(chord.plan()) : length(chord);
  }
  Metres total_excess() const {
    Metres sum = 0;
    for (const Metres excess : excess_) {
      sum += excess;
    }
    return sum;
  }

  // False if the pieces do not fit.
  bool lay() {
    Metres spare = 0;
    for (int round = 0; round < kMostRounds; ++round) {
      spare = room_ - lengths_.rigid - total_excess();
      if (stretches() && spare < kSamePlace) {
        return false;
      }
      if (lay_once(spare) < kCloseEnough) {
        break;
      }
    }
    return pieces_.empty() || spare >= -kSamePlace;
  }

  // Returns the largest change in an excess.
  Metres lay_once(Metres spare) {
    const double factor = stretches() ? spare / lengths_.stretching : 1;
    const Metres left = stretches() ? 0 : std::max(spare, 0.0);
    const bool spreads = fitting_.justify == Justify::spread && pieces_.size() > 1;
    const Metres gap = spreads ? left / static_cast<double>(pieces_.size() - 1) : 0;
    Metres distance = start_ + (spreads || fitting_.justify == Justify::start ? 0
                                : fitting_.justify == Justify::end            ? left
                                                                              : left / 2);
    Metres change = 0;
    for (std::size_t index = 0; index < pieces_.size(); ++index) {
      Piece& piece = pieces_[index];
      const Metres share = piece.chosen.what->length * (gives(piece) ? factor : 1) + excess_[index];
      const Metres excess = share - place(piece, distance, distance + share);
      change = std::max(change, std::abs(excess - excess_[index]));
      excess_[index] = excess;
      distance = distance + share + gap;
    }
    return change;
  }

  // Returns the length that the piece gets. Past the span's end, the path is taken to run straight on.
  Metres place(Piece& piece, Metres from, Metres to) const {
    piece.start = ruler_.station_at(from);
    piece.middle = ruler_.station_at((from + to) / 2);
    piece.end = ruler_.station_at(to > ruler_.length() - kSamePlace ? kInfinity : to);
    const Vec3 start = position_at(path_, piece.start);
    const Vec3 end = position_at(path_, piece.end);
    const Vec3 chord = end - start;
    const Metres depth = piece.chosen.what->depth;
    const auto trim = [&](Vec2 behind, Vec2 ahead) {
      const double wedge = overhang(behind, ahead, fitting_.side);
      return wedge > 0 ? std::min(depth * wedge / length(chord.plan()), 0.45) : 0;
    };
    // A hair inside, so that a piece which ends on a corner is judged by its own side of it.
    piece.from = start + chord * trim(direction_at(from + kSamePlace), chord.plan());
    piece.to = end - chord * trim(chord.plan(), direction_at(to - kSamePlace));
    const Metres got = measured(piece.to - piece.from);
    piece.stretch = gives(piece) ? got / piece.chosen.what->length : 1;
    return got + std::max(0.0, to - std::max(from, ruler_.length()));
  }

  Vec2 direction_at(Metres distance) const {
    return fitting_.side == 0 ? Vec2{} : frames_.direction(ruler_.station_at(distance)).plan();
  }

  const Path& path_;
  const Frames& frames_;
  Span span_;
  const Grammar& grammar_;
  const Fitting& fitting_;
  Ruler ruler_;
  Metres start_ = 0, room_ = 0;
  std::vector<Piece> pieces_;
  std::vector<Metres> excess_;
  Lengths lengths_;
};

}  // namespace

std::vector<Piece> fit_pieces(const Path& path, const Grammar& grammar, const Fitting& fitting) {
  const Frames frames(path);
  std::vector<Piece> pieces;
  for (const Span& span : spans_of(path, fitting.between)) {
    for (const Piece& piece : SpanFitter(path, frames, span, grammar, fitting).fit()) {
      if (length(piece.to - piece.from) >= kSamePlace) {
        pieces.push_back(piece);
      }
    }
  }
  return pieces;
}

}  // namespace croft
