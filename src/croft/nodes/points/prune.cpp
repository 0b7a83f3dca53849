#include "croft/algorithms/points/pruning.hpp"
#include "croft/core/hash_columns.hpp"
#include "croft/data/other_rows.hpp"
#include "croft/graph/node.hpp"

namespace croft::nodes::prune {
namespace {

enum class Order { random, large_first };
constexpr std::array<std::string_view, 2> kOrders{"random", "large_first"};

constexpr Input<Points> kPoints{"points", "The points to thin.", {.items = Items::together}};
constexpr Param<Metres> kMinDistance{"min_distance",
                                     "The least distance between kept points, in plan.",
                                     {.min = 0, .max = 1e5, .unit = "m", .otherwise = "their bounds may not overlap"}};
constexpr Param<bool> kPlan{"plan", "Compares bounds as seen from above, whatever their heights.", {.initial = 0}};
constexpr Param<Expression> kPriority{
    "priority", "Of two rivals, the one for which this is higher comes first.", {.otherwise = "`order` alone decides"}};
constexpr Choice<Order> kOrder{
    "order", "Which comes first among those of equal priority. Size is the diagonal of the scaled bounds.", kOrders};
constexpr Output<Points> kKept{"kept", "About as many as taking them one by one in that order would keep."};
constexpr Output<Points> kRest{"rest", "The others."};

Numbers diagonals(const Points& points) {
  Buffer<double> sizes(points.size);
  for (std::size_t row = 0; row < points.size; ++row) {
    sizes[row] = length(points.bounds(row).size() * points.scale(row));
  }
  return sizes;
}

Evaluate prepare(Setup& setup) {
  const Rivalry rivalry{setup.given(kMinDistance) ? std::optional(setup[kMinDistance]) : std::nullopt,
                        setup[kPlan] ? Measure::in_plan : Measure::in_space};
  const auto priority = setup.given(kPriority) ? std::optional(setup.numeric_formula(kPriority)) : std::nullopt;
  const bool large_first = setup[kOrder] == Order::large_first;
  const Metres span = rivalry.min_distance.value_or(2 * setup[kPoints].spill.size() + 8 * kOnFace);
  setup.reach(kPoints, pruning_reach(span, priority || large_first));
  setup.divides();
  if (rivalry.min_distance) {
    setup[kKept].density = std::min(setup[kPoints].density, 1 / (span * span));
  }
  return [=, random = setup.random("rank")](Run& run) {
    const Points& points = run[kPoints];
    const Buffer<std::uint64_t> lots = random_bits(random, points.ids.expanded(points.size).values());
    Precedence precedence{.lots = lots};
    if (priority) {
      precedence.merits.push_back(run.compute(*priority, points).parts[0]);
    }
    if (large_first) {
      precedence.merits.push_back(diagonals(points));
    }
    const Rows kept = prune_rivals(points, rivalry, precedence);
    run.set(kKept, points.subset(kept));
    if (run.wants(kRest)) {
      run.set(kRest, points.subset(other_rows(kept, points.size)));
    }
  };
}

}  // namespace

extern const NodeType kType{
    .name = "prune",
    .family = "Point selection",
    .summary = "Drops points until no two are too close, or no two overlap.",
    .reach = "7 × `min_distance`, or 7 × the width of the largest bounds; 16 × with `priority` or `large_first`",
    .pins = {kPoints, kMinDistance, kPlan, kPriority, kOrder, kKept, kRest},
    .example = R"(points = "@crowd"
min_distance = 3)",
    .prepare = prepare,
};

}  // namespace croft::nodes::prune
