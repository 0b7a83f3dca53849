#include <fmt/core.h>

#include <set>

#include "croft/algorithms/curves/cutting.hpp"
#include "croft/data/point_order.hpp"
#include "croft/data/point_rows.hpp"
#include "croft/graph/node.hpp"

namespace croft::nodes::cut_curve {
namespace {

constexpr std::array<std::string_view, 3> kShapes{"auto", "corridor", "line"};
constexpr std::string_view kUnused = "it does not cut";

constexpr Input<Curves> kCurves{"curves", "The curves to cut.", {.items = Items::each}};
constexpr Input<Curves, Points, Raster> kBy{
    "by",
    "What cuts, in plan: curves; the turned bounds of points; or a mask, where it is 0.5 or more.",
    {.otherwise = kUnused}};
constexpr Choice<CutterShape> kShape{"shape",
                                     "What a curve of `by` stands for. With `auto`, its area if it is closed, and "
                                     "else its corridor. With `line`, it has no width, and cuts where it crosses.",
                                     kShapes};
constexpr Param<Region> kRectangle{
    "rectangle", "A rectangle that cuts.", {.min = -1e8, .max = 1e8, .unit = "m", .otherwise = kUnused}};
constexpr Param<Metres> kMargin{"margin",
                                "Added round the curves, bounds and rectangle that cut. A negative one shrinks them.",
                                {.initial = 0, .min = -1e4, .max = 1e4, .unit = "m"}};
constexpr Param<Expression> kWhere{"where",
                                   "A place is inside where this is not 0. It has x, y, z and the curve's attributes.",
                                   {.otherwise = kUnused}};
constexpr Param<Metres> kSpacing{"spacing",
                                 "How often a mask or `where` is tried. Anything shorter may be missed.",
                                 {.initial = 0.5, .min = 0.01, .max = 1000, .unit = "m"}};
constexpr Param<Metres> kMinLength{
    "min_length", "Cut pieces shorter than this are dropped.", {.initial = 0, .min = 0, .max = 1e6, .unit = "m"}};
constexpr Output<Curves> kOutside{"outside", "The parts outside all that cuts."};
constexpr Output<Curves> kInside{"inside", "The other parts."};

constexpr double kMostTrials = 2e7;
// Points are read in squares of this size, and only in those that the curves come near.
constexpr Metres kReadSquare = 256;

struct Settings {
  std::optional<DataKind> by;
  CutterShape shape = CutterShape::area_if_closed;
  std::optional<Region> rectangle;
  Metres margin = 0, spacing = 0, min_length = 0;
  /// Of the points of `by`.
  Metres size = 0;
  std::optional<Formula> where;
  std::uint64_t salt = 0;
  Location spacing_place;
};

Points points_near(const Curves& curves, Metres reach, Survey survey) {
  std::set<std::pair<std::int64_t, std::int64_t>> squares;
  const Metres side = std::max(kReadSquare, reach);
  for (std::size_t curve = 0; curve < curves.size(); ++curve) {
    for (const Path& path : curves[curve].paths) {
      const Path fine = subdivided(path, side);
      for (std::size_t segment = 0; segment < fine.segment_count(); ++segment) {
        const Region around =
            region_around(fine.vertices[segment].position.plan(), fine.vertices[fine.after(segment)].position.plan());
        const Window window = Window::squares(around.grown(reach + kRoundingSlack), side);
        for (std::int64_t index = 0; index < window.width() * window.height(); ++index) {
          squares.emplace(window.west + index % window.width(), window.south + index / window.width());
        }
      }
    }
  }
  const CurveIndex index(curves, CurveIndex::Areas::left_out);
  std::vector<Points> parts;
  for (const auto& [i, j] : squares) {
    survey.scan(kBy, Window{side}.square(i, j), [&](const Data& part) {
      const auto& points = std::get<Points>(part);
      parts.push_back(points.subset(rows_where(points.size, [&](std::size_t row) {
        return index.nearest_in_plan(points.position(row).plan(), reach).has_value();
      })));
    });
  }
  // The order of a scan must not show.
  return sorted_by_id(concatenate(parts));
}

Curves rectangle_curve(const Region& box) {
  const Path path{{{.position = {box.west, box.south, 0}, .control = 1},
                   {.position = {box.east, box.south, 0}, .control = 2},
                   {.position = {box.east, box.north, 0}, .control = 3},
                   {.position = {box.west, box.north, 0}, .control = 4}},
                  true};
  return {{std::make_shared<const Curve>(Curve{{path}})}, Points{.size = 1}};
}

class Cutting {
 public:
  Cutting(const Settings& settings, Run& run) : settings_(settings), run_(run), curves_(run[kCurves]) {
    if (settings.by == DataKind::curves) {
      cutters_.emplace_back(*run.find<Curves>(kBy), settings.shape, settings.margin);
    } else if (settings.by == DataKind::points) {
      const Points points = points_near(curves_, settings.size + std::abs(settings.margin), run.survey());
      cutters_.emplace_back(footprints_of(points), CutterShape::area_if_closed, settings.margin);
    }
    if (settings.rectangle) {
      cutters_.emplace_back(rectangle_curve(*settings.rectangle), CutterShape::area_if_closed, settings.margin);
    }
  }

  std::vector<CutPiece> pieces(std::uint32_t curve, const Path& path) {
    run_.survey().check_cancelled();
    const auto itself =
        settings_.by == DataKind::curves ? cutters_[0].find(curves_[curve], curves_.rows.ids[curve]) : std::nullopt;
    Cuts cuts;
    if (settings_.where || settings_.by == DataKind::raster) {
      count_trials(path);
      cuts.possible = changes_along(path, settings_.spacing,
                                    [&](std::span<const Station> stations) { return masked(curve, path, stations); });
    }
    for (const CurveCutter& cutter : cutters_) {
      cutter.add_cuts(path, itself, cuts);
    }
    const auto inside = [&](std::span<const Station> stations) {
      std::vector<bool> answers = masked(curve, path, stations);
      for (const CurveCutter& cutter : cutters_) {
        for (std::size_t row = 0; row < stations.size(); ++row) {
          answers[row] = answers[row] || cutter.covers(position_at(path, stations[row]).plan(), itself);
        }
      }
      return answers;
    };
    return cut_path(path, cuts, inside, settings_.salt);
  }

 private:
  void count_trials(const Path& path) const {
    if (const Metres metres = Ruler(path).length(); metres / settings_.spacing > kMostTrials) {
      throw Error(settings_.spacing_place,
                  fmt::format(R"(a curve is {:.0f} m long, which is too many places to try; raise "spacing" to {:.2g})",
                              metres, 1.1 * metres / kMostTrials));
    }
  }

  // By the mask and the expression.
  std::vector<bool> masked(std::uint32_t curve, const Path& path, std::span<const Station> stations) {
    std::vector<bool> answers(stations.size());
    if (!settings_.where && settings_.by != DataKind::raster) {
      return answers;
    }
    std::vector<Vec3> places;
    std::ranges::transform(stations, std::back_inserter(places), [&](Station at) { return position_at(path, at); });
    // All have the curve's id, so that random() gives one answer along it.
    Points points = curves_.rows.subset(Rows(stations.size(), curve));
    set_vectors(points, Field::x, places);
    for (const auto& [name, values] : attributes_at(path, stations)) {
      points.attributes.set(name, values);
    }
    const Numbers tests = settings_.where ? run_.compute(*settings_.where, points).parts[0] : 0;
    const Numbers mask =
        settings_.by == DataKind::raster
            ? Numbers(run_.survey().sample(kBy, points.expanded(Field::x).values(), points.expanded(Field::y).values()))
            : 0;
    for (std::size_t row = 0; row < answers.size(); ++row) {
      answers[row] = tests[row] != 0 || mask[row] >= 0.5;
    }
    return answers;
  }

  const Settings& settings_;
  Run& run_;
  const Curves& curves_;
  std::vector<CurveCutter> cutters_;
};

void evaluate(const Settings& settings, Run& run) {
  const Curves& curves = run[kCurves];
  Cutting cutting(settings, run);
  ShapesMaker<Curve> outside(curves.rows);
  ShapesMaker<Curve> inside(curves.rows);
  for (std::uint32_t curve = 0; curve < curves.size(); ++curve) {
    const std::vector<Path>& paths = curves[curve].paths;
    std::vector<CutPiece> pieces;
    for (const Path& path : paths) {
      for (CutPiece& piece : cutting.pieces(curve, path)) {
        piece.holds_start &= &path == paths.data();
        pieces.push_back(std::move(piece));
      }
    }
    const auto is_whole = [&](const CutPiece& piece) {
      return piece.path.closed == paths[0].closed && piece.inside == pieces[0].inside;
    };
    if (pieces.size() == paths.size() && std::ranges::all_of(pieces, is_whole)) {
      (pieces[0].inside ? inside : outside).add(curves[curve], curve);
      continue;
    }
    const std::uint64_t id = curves.rows.ids[curve];
    for (const auto& [path, is_inside, holds_start] : pieces) {
      if (path.closed || Ruler(path).length() >= settings.min_length) {
        const std::uint64_t derived = combine(combine(settings.salt, id), path.vertices[0].control);
        (is_inside ? inside : outside).add({{path}}, curve, holds_start ? id : derived);
      }
    }
  }
  run.set(kOutside, outside.finish());
  run.set(kInside, inside.finish());
}

Evaluate prepare(Setup& setup) {
  if (!setup.given(kBy) && !setup.given(kRectangle) && !setup.given(kWhere)) {
    setup.fail(kBy, R"(nothing cuts; give "by", "rectangle" or "where")");
  }
  Settings settings{.shape = setup[kShape],
                    .margin = setup[kMargin],
                    .spacing = setup[kSpacing],
                    .min_length = setup[kMinLength],
                    .salt = setup.salt(),
                    .spacing_place = setup.place(kSpacing)};
  if (setup.given(kBy)) {
    settings.by = setup[kBy].kind;
    settings.size = setup[kBy].spill.size();
  }
  if (setup.given(kRectangle)) {
    settings.rectangle = setup[kRectangle];
  }
  if (settings.margin != 0 && !settings.rectangle && settings.by.value_or(DataKind::raster) == DataKind::raster) {
    setup.warn(kMargin, R"("margin" does nothing to a mask or to "where"; widen the mask instead)");
  }
  if (setup.given(kWhere)) {
    Layout places{.attributes = setup[kCurves].path_attributes};
    places.attributes.insert(setup[kCurves].attributes.begin(), setup[kCurves].attributes.end());
    settings.where = setup.numeric_formula(kWhere, places);
  }
  setup[kOutside].origins.include(Origins(setup.salt()));
  setup[kInside].origins.include(Origins(setup.salt()));
  setup.divides();
  return [settings](Run& run) { evaluate(settings, run); };
}

}  // namespace

extern const NodeType kType{
    .name = "cut_curve",
    .family = "Curves",
    .summary = "Cuts curves where they enter areas, corridors, bounds or a mask, or cross other curves.",
    .pins = {kCurves, kBy, kShape, kRectangle, kMargin, kWhere, kSpacing, kMinLength, kOutside, kInside},
    .example = R"(curves = ["@road", "@yard"]
by = "@crowd"
where = "@patches > 0.6"
min_length = 0.5)",
    .prepare = prepare,
};

}  // namespace croft::nodes::cut_curve
