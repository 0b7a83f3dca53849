#include <algorithm>
#include <cmath>

#include "croft/algorithms/curves/pacing.hpp"
#include "croft/nodes/along_curves.hpp"

namespace croft::nodes::sample_curve {
namespace {

using namespace along_curves;

enum class AtCorners { halfway, ahead };
constexpr std::array<std::string_view, 2> kAtCornersNames{"halfway", "ahead"};
constexpr std::string_view kFractionAcross = "fraction_across";

constexpr Param<Metres> kSpacing{"spacing",
                                 "The distance along the curve from one point to the next.",
                                 {.min = 0.001, .max = 1e9, .unit = "m", .otherwise = "points are at the spans' ends"}};
constexpr Param<bool> kStretch{
    "stretch", "Lets `spacing` give way, so that each span has a whole number of equal steps.", {.initial = 1}};
constexpr Param<int> kCount{"count",
                            "In place of `spacing`: this many, evenly along each whole curve, from end to end.",
                            {.min = 1, .max = 1e7, .otherwise = "`spacing` decides"}};
constexpr Param<int> kAcross{"across",
                             "Makes each a row of this many points, from edge to edge. One lies on the curve.",
                             {.initial = 1, .min = 1, .max = 1e5}};
constexpr Param<Metres> kAcrossSpacing{"across_spacing",
                                       "In place of `across`: points this far apart, from the curve out to its edges.",
                                       {.min = 0.001, .max = 1e5, .unit = "m", .otherwise = "`across` decides"}};
constexpr Param<bool> kUpright{"upright", "Keeps Z straight up, whatever the slope and roll.", {.initial = 0}};
constexpr Choice<AtCorners> kAtCorners{
    "at_corners", "Which way a point on a corner faces: between the two sides, or along the next.", kAtCornersNames};
constexpr Output<Points> kPoints{
    "points",
    "With X along the curve, bounds that cover their share of it, its attributes, and `width`, `left_width`, "
    "`right_width`, `roll`, `distance_along`, `fraction_along`, `curve_length` and `fraction_across`."};

// A place in a row, and the edges of its share, in metres to the left of the curve.
struct Seat {
  std::int64_t number = 0;
  Metres left = 0;
  Range share;
};

struct Sampling {
  Pacing pacing;
  int across = 1;
  Metres across_spacing = 0;
  bool upright = false;
  AtCorners at_corners = AtCorners::halfway;

  std::vector<Seat> seats(const PathVertex& vertex) const {
    const Range edges{-vertex.right_width, vertex.left_width};
    if (edges.low == edges.high || (across == 1 && across_spacing == 0)) {
      return {{0, 0, edges.low == edges.high ? Range{-0.5, 0.5} : edges}};
    }
    const bool counted = across_spacing == 0;
    const Metres step = counted ? (edges.high - edges.low) / (across - 1) : across_spacing;
    const auto within = [&](Metres width) { return static_cast<std::int64_t>((width + kSamePlace) / step); };
    const std::int64_t first = counted ? 0 : -within(vertex.right_width);
    const std::int64_t last = counted ? across - 1 : within(vertex.left_width);
    std::vector<Seat> row;
    for (std::int64_t number = first; number <= last; ++number) {
      const Metres left = (counted ? edges.low : 0) + step * static_cast<double>(number);
      row.push_back({number,
                     left,
                     {number == first ? edges.low : left - step / 2, number == last ? edges.high : left + step / 2}});
    }
    return row;
  }

  double amount_on(const Path& path) const {
    Metres widest = 0;
    for (const PathVertex& vertex : path.vertices) {
      widest = std::max(widest, vertex.left_width + vertex.right_width);
    }
    const double rows = pacing.count > 0     ? static_cast<double>(pacing.count)
                        : pacing.spacing > 0 ? Ruler(path).length() / pacing.spacing + 1
                                             : static_cast<double>(spans_of(path, pacing.between).size());
    return rows * (across_spacing > 0 ? widest / across_spacing + 1 : across);
  }
};

struct Samples {
  std::vector<Station> stations;
  std::vector<PointRow> rows;
  std::vector<double> fractions_across;
};

Samples samples_on(const Path& path, const Sampling& sampling, std::uint64_t salt) {
  const Frames frames(path);
  Samples samples;
  for (const auto& [station, id, step] : marks_along(path, sampling.pacing)) {
    const PathVertex vertex = vertex_at(path, station);
    const Vec2 heading = frames.heading(station.segment);
    const Vec3 forward =
        sampling.at_corners == AtCorners::halfway ? frames.halfway_direction(station) : frames.direction(station);
    const Quat frame = rotation_along(forward, heading, vertex.roll);
    const Quat rotation = sampling.upright ? upright_along(forward, heading) : frame;
    const Metres half = step > 0 ? step / 2 : 0.5;
    for (const auto& [number, left, share] : sampling.seats(vertex)) {
      samples.stations.push_back(station);
      samples.rows.push_back({.id = combine(combine(salt, id), static_cast<std::uint64_t>(number)),
                              .position = vertex.position + rotate(frame, {0, left, 0}),
                              .rotation = rotation,
                              .bounds = {{-half, share.low - left, -0.5}, {half, share.high - left, 0.5}}});
      const Metres width = left > 0 ? vertex.left_width : vertex.right_width;
      samples.fractions_across.push_back(width > 0 ? std::clamp(left / width, -1.0, 1.0) : 0);
    }
  }
  return samples;
}

Sampling sampling_from(const Setup& setup) {
  if (setup.given(kSpacing) && setup.given(kCount)) {
    setup.fail(kCount, R"(give either "spacing" or "count")");
  }
  if (setup.given(kAcross) && setup.given(kAcrossSpacing)) {
    setup.fail(kAcrossSpacing, R"(give either "across" or "across_spacing")");
  }
  return {{setup[kBetween], setup.value_or(kSpacing, 0.0), setup[kStretch],
           static_cast<std::size_t>(setup.value_or(kCount, 0))},
          setup[kAcross],
          setup.value_or(kAcrossSpacing, 0.0),
          setup[kUpright],
          setup[kAtCorners]};
}

Evaluate prepare(Setup& setup) {
  const Sampling sampling = sampling_from(setup);
  const CurvePoints maker(setup[kCurves]);
  const auto curves = setup.value<Curves>(kCurves);
  const double amount = sum_over_paths(curves, [&](const Path& path) { return sampling.amount_on(path); });
  limit_amount(amount, setup.given(kCount) ? setup.place(kCount) : setup.place(kSpacing));
  std::vector<Points> parts{maker.none()};
  parts[0].attributes.set(kFractionAcross, {});
  for (std::size_t index = 0; index < curves.size(); ++index) {
    for (const Path& path : curves[index].paths) {
      const Samples samples = samples_on(path, sampling, combine(setup.salt(), curves.rows.ids[index]));
      parts.emplace_back(maker.on(curves, index, path, samples.stations, samples.rows))
          .attributes.set(kFractionAcross, {ValueType::number, {column_of(samples.fractions_across)}});
    }
  }
  return setup.give({concatenate(parts)});
}

}  // namespace

extern const NodeType kType{
    .name = "sample_curve",
    .family = "Along curves",
    .summary = "Points along curves, and across their width: by distance, by count, or at control points.",
    .pins = {kCurves, kSpacing, kStretch, kBetween, kCount, kAcross, kAcrossSpacing, kUpright, kAtCorners, kPoints},
    .example = R"(curves = "@road"
spacing = 3
across = 2)",
    .prepare = prepare,
};

}  // namespace croft::nodes::sample_curve
