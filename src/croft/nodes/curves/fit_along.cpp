#include <algorithm>

#include "croft/algorithms/curves/fitting.hpp"
#include "croft/algorithms/curves/offsetting.hpp"
#include "croft/algorithms/curves/placing.hpp"
#include "croft/nodes/along_curves.hpp"
#include "croft/nodes/written_grammar.hpp"

namespace croft::nodes::fit_along {
namespace {

using namespace along_curves;
using namespace written_grammar;

constexpr std::array<std::string_view, 4> kJustifyNames{"center", "start", "end", "spread"};
constexpr std::array<std::string_view, 3> kOnSlopesNames{"pitched", "upright", "stepped"};
constexpr std::array<std::string_view, 6> kSideNames{"center", "left", "right", "both", "inside", "outside"};

constexpr Param<bool> kStretch{
    "stretch", "Scales pieces along X, so that they fill each span exactly.", {.initial = 1}};
constexpr Choice<Justify> kJustify{"justify", "Where pieces that do not stretch lie in their span.", kJustifyNames};
constexpr Choice<OnSlopes> kOnSlopes{
    "on_slopes", "A piece follows the slope; or is level, at its middle height or at its lowest.", kOnSlopesNames};
constexpr Param<Metres> kStepHeight{"step_height",
                                    "Stepped pieces sink to a multiple of this height.",
                                    {.initial = 0, .min = 0, .max = 1e4, .unit = "m"}};
constexpr Choice<Side> kSide{
    "side", "Pieces stand astride the curve; or beside its edge, with their fronts (-Y) towards it.", kSideNames};
constexpr Param<Metres> kSetback{"setback",
                                 "From the curve's edge to the fronts of pieces beside it.",
                                 {.initial = 0, .min = -1e5, .max = 1e5, .unit = "m"}};
constexpr Output<Points> kPieces{
    "points",
    "One for each piece and post, with the attributes that `sample_curve` gives, and `rise` from end to end. Named "
    "modules add `module` and `asset`, for `spawn` with `by_attribute`."};

struct Layer {
  WrittenGrammar written;
  Fitting fitting;
  PiecePlacing placing;
  Metres setback = 0;
  bool named = false;
  SharedLexicon lexicon;

  PlacedPieces place(const Path& path, double side, std::uint64_t salt) const {
    Fitting own = fitting;
    own.side = side;
    own.random.key = combine(own.random.key, salt);
    PiecePlacing how = placing;
    how.side = side;
    how.salt = salt;
    how.post = written.post ? &*written.post : nullptr;
    how.corner_post = written.corner_post ? &*written.corner_post : nullptr;
    return place_pieces(path, fit_pieces(path, written.grammar, own), how);
  }

  void label(const PlacedPieces& placed, Points& points) const {
    points.attributes.set("rise", {ValueType::number, {column_of(placed.rises)}});
    if (named) {
      std::vector<double> names;
      std::vector<double> assets;
      for (const Module* what : placed.modules) {
        names.push_back(text_code(what->name));
        assets.push_back(text_code(what->asset));
      }
      points.attributes.set("module", {ValueType::text, {column_of(names)}, lexicon});
      points.attributes.set(kAssetAttribute, {ValueType::text, {column_of(assets)}, lexicon});
    }
  }
};

SharedLexicon names_in(const WrittenGrammar& written) {
  auto lexicon = std::make_shared<Lexicon>();
  std::vector<Module> all = written.grammar.modules;
  all.insert(all.end(), {written.post.value_or(Module{}), written.corner_post.value_or(Module{})});
  for (const Module& what : all) {
    lexicon->add(what.name);
    lexicon->add(what.asset);
  }
  return lexicon;
}

Layer layer_from(const Setup& setup) {
  if (setup[kSetback] != 0 && setup[kSide] == Side::center) {
    setup.fail(kSetback, R"("setback" needs a side to go to; add side = "left", "right" or "both")");
  }
  if (setup[kStepHeight] != 0 && setup[kOnSlopes] != OnSlopes::stepped) {
    setup.fail(kStepHeight, R"("step_height" is for stepped pieces; add on_slopes = "stepped")");
  }
  Layer layer{.written = read_grammar(setup),
              .fitting = {.between = setup[kBetween],
                          .measure = setup[kOnSlopes] == OnSlopes::pitched ? Measure::in_space : Measure::in_plan,
                          .stretch = setup[kStretch],
                          .justify = setup[kJustify],
                          .random = setup.random("module")},
              .placing = {.on_slopes = setup[kOnSlopes], .step_height = setup[kStepHeight]},
              .setback = setup[kSetback]};
  layer.named = setup.given(kPattern) || layer.written.corner_post;
  layer.lexicon = names_in(layer.written);
  return layer;
}

Evaluate prepare(Setup& setup) {
  const Layer layer = layer_from(setup);
  const CurvePoints maker(setup[kCurves]);
  const auto curves = setup.value<Curves>(kCurves);
  const Location length_place = setup.given(kLength) ? setup.place(kLength) : setup.place(kPattern);
  const Metres shortest = std::ranges::min_element(layer.written.grammar.modules, {}, &Module::length)->length;
  limit_amount(total_length(curves) / shortest, length_place);
  std::vector<Points> parts{maker.none()};
  layer.label({}, parts[0]);
  double amount = 0;
  for (std::size_t index = 0; index < curves.size(); ++index) {
    for (std::size_t outline = 0; outline < curves[index].paths.size(); ++outline) {
      for (const double side : signs_of(setup[kSide], curves[index], outline, setup.place(kSide))) {
        const Path& middle = curves[index].paths[outline];
        const std::optional<Path> path =
            side == 0 ? middle : offset_path(middle, {.side = side, .distance = layer.setback, .from_edge = true});
        if (path) {
          const PlacedPieces placed =
              layer.place(*path, side, combine_number(combine(setup.salt(), curves.rows.ids[index]), side));
          limit_amount(amount += static_cast<double>(placed.rows.size()), length_place);
          layer.label(placed, parts.emplace_back(maker.on(curves, index, *path, placed.stations, placed.rows)));
        }
      }
    }
  }
  return setup.give({concatenate(parts)});
}

}  // namespace

extern const NodeType kType{
    .name = "fit_along",
    .family = "Along curves",
    .summary = "Lays pieces end to end along curves: fences, walls, rails, or the houses of a street.",
    .pins = {kCurves, kLength, kPattern, kModules, kPost, kCornerPost, kBetween, kStretch, kJustify, kOnSlopes,
             kStepHeight, kSide, kSetback, kPieces},
    .example = R"(curves = "@yard"
pattern = [{ repeat = { choose = { pine = 3, oak = 1 } } }, "gate", { repeat = "pine" }]
modules = { gate = { length = 5, stretch = false, empty = true } }
corner_post = "oak")",
    .prepare = prepare,
};

}  // namespace croft::nodes::fit_along
