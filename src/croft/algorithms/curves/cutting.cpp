#include "croft/algorithms/curves/cutting.hpp"

#include <algorithm>

#include "croft/core/hash.hpp"

namespace croft {
namespace {

// A change is found to 2^-24 of a step, which is as fine as a raster's floats can say.
constexpr int kHalvings = 24;

// Part of a segment that is all inside or all outside. It ends where the next begins.
struct Stretch {
  Station from;
  bool at_crossing = false;
};

Metres segment_length(const Path& path, std::size_t segment) {
  return length(path.vertices[path.after(segment)].position - path.vertices[segment].position);
}

std::vector<Stretch> stretches_between(const Path& path, const Cuts& cuts) {
  std::vector<Stretch> all;
  all.reserve(path.segment_count() + cuts.possible.size() + cuts.crossings.size());
  for (std::size_t segment = 0; segment < path.segment_count(); ++segment) {
    all.push_back({{segment, 0}});
  }
  const auto add = [&](Station station, bool at_crossing) {
    if ((1 - station.fraction) * segment_length(path, station.segment) >= kSamePlace) {
      all.push_back({station, at_crossing});
    } else if (const std::size_t next = path.after(station.segment); next < path.segment_count()) {
      all.push_back({{next, 0}, at_crossing});
    }
  };
  std::ranges::for_each(cuts.possible, [&](Station station) { add(station, false); });
  std::ranges::for_each(cuts.crossings, [&](Station station) { add(station, true); });
  std::ranges::sort(all, {}, &Stretch::from);
  std::vector<Stretch> kept;
  for (const Stretch& next : all) {
    const auto [segment, fraction] = next.from;
    if (!kept.empty() && kept.back().from.segment == segment &&
        (fraction - kept.back().from.fraction) * segment_length(path, segment) < kSamePlace) {
      kept.back().at_crossing |= next.at_crossing;
    } else {
      kept.push_back(next);
    }
  }
  return kept;
}

std::vector<Station> middles_of(std::span<const Stretch> stretches) {
  std::vector<Station> middles;
  for (std::size_t index = 0; index < stretches.size(); ++index) {
    const auto [segment, fraction] = stretches[index].from;
    const bool is_last = index + 1 == stretches.size() || stretches[index + 1].from.segment != segment;
    middles.push_back({segment, (fraction + (is_last ? 1 : stretches[index + 1].from.fraction)) / 2});
  }
  return middles;
}

// Where a piece begins.
struct PieceStart {
  Station at;
  std::uint64_t id = 0;
  bool inside = false;
};

std::vector<PieceStart> piece_starts(const Path& path, std::span<const Stretch> stretches,
                                     const std::vector<bool>& inside, std::uint64_t salt) {
  std::vector<PieceStart> starts;
  std::uint64_t span = 0;
  std::uint64_t cuts_in_span = 0;
  for (std::size_t index = 0; index < stretches.size(); ++index) {
    const auto [at, at_crossing] = stretches[index];
    if (const std::uint64_t control = path.vertices[at.segment].control; control != 0 && at.fraction == 0) {
      span = combine(salt, control);
      cuts_in_span = 0;
    }
    const bool changes = inside[index] != inside[(index + stretches.size() - 1) % stretches.size()];
    if (index == 0 && !path.closed) {
      starts.push_back({at, 0, inside[0]});
    } else if (changes || (at_crossing && !inside[index])) {
      starts.push_back({at, combine(span, cuts_in_span++), inside[index]});
    }
  }
  return starts;
}

}  // namespace

std::vector<Station> changes_along(const Path& path, Metres step, const StationTest& inside) {
  std::vector<Station> tried;
  for (std::size_t segment = 0; segment < path.segment_count(); ++segment) {
    const double steps = std::max(1.0, std::ceil(segment_length(path, segment) / step));
    for (std::size_t taken = 0; taken <= static_cast<std::size_t>(steps); ++taken) {
      tried.push_back({segment, static_cast<double>(taken) / steps});
    }
  }
  const std::vector<bool> answers = inside(tried);
  std::vector<Station> changes;
  std::vector<Range> brackets;
  std::vector<bool> before;
  for (std::size_t index = 1; index < tried.size(); ++index) {
    if (tried[index].fraction > 0 && answers[index] != answers[index - 1]) {
      brackets.push_back({tried[index - 1].fraction, tried[index].fraction});
      changes.push_back({tried[index].segment, brackets.back().at(0.5)});
      before.push_back(answers[index - 1]);
    }
  }
  for (int halving = 0; halving < kHalvings && !changes.empty(); ++halving) {
    const std::vector<bool> halfway = inside(changes);
    for (std::size_t index = 0; index < changes.size(); ++index) {
      (halfway[index] == before[index] ? brackets[index].low : brackets[index].high) = changes[index].fraction;
      changes[index].fraction = brackets[index].at(0.5);
    }
  }
  return changes;
}

std::vector<CutPiece> cut_path(const Path& path, const Cuts& cuts, const StationTest& inside, std::uint64_t salt) {
  const std::vector<Stretch> stretches = stretches_between(path, cuts);
  const std::vector<bool> answers = inside(middles_of(stretches));
  const std::vector<PieceStart> starts = piece_starts(path, stretches, answers, salt);
  if (starts.size() == (path.closed ? 0 : 1)) {
    return {{path, answers[0], true}};
  }
  const PieceStart end = path.closed ? starts[0] : PieceStart{{path.segment_count() - 1, 1}};
  const std::size_t holder = starts[0].at == Station{} ? 0 : starts.size() - 1;
  std::vector<CutPiece> pieces;
  for (std::size_t index = 0; index < starts.size(); ++index) {
    const PieceStart& from = starts[index];
    const PieceStart& to = index + 1 < starts.size() ? starts[index + 1] : end;
    // A loop that is cut once has the same cut at both ends.
    if (auto part = sub_path(path, from.at, to.at, from.id, to.id == from.id ? combine(to.id, 0) : to.id)) {
      pieces.push_back({std::move(*part), from.inside, index == holder});
    }
  }
  return pieces;
}

}  // namespace croft
