#include <fmt/core.h>

#include <algorithm>
#include <limits>

#include "croft/algorithms/points/point_tree.hpp"
#include "croft/core/spelling.hpp"
#include "croft/graph/node.hpp"

namespace croft::nodes::neighbors {
namespace {

constexpr Input<Points> kPoints{"points", "The points.", {.items = Items::together}};
constexpr Input<Points> kAmong{"among", "The points to count.", {.otherwise = "the other points of `points`"}};
constexpr Param<Metres> kRadius{"radius", "A neighbour is no further than this.", {.min = 0, .max = 1e5, .unit = "m"}};
constexpr Param<bool> kPlan{"plan", "Measures as seen from above, whatever the heights.", {.initial = 0}};
constexpr Param<std::string> kAttribute{"attribute", "The name for the count.", {.otherwise = "`neighbors`"}};
constexpr Param<NamedExpressions> kAverages{
    "averages",
    "Attributes to write: the mean of each expression over the neighbours, or 0 if there are none.",
    {.otherwise = "none"}};
constexpr Output<Points> kResult{"points", "The points, with the count and the averages."};

// Each point's are summed one by one, so a crowd costs its square.
constexpr std::size_t kMostAveraged = 50'000;

struct Average {
  std::string name;
  Formula formula;
};

// One part of an average, for each point.
struct Mean {
  Numbers terms;
  Buffer<double> results;
};

struct Census {
  const Pin* among = nullptr;
  Metres radius = 0;
  Measure measure = Measure::in_space;
  std::string count_name;
  std::vector<Average> averages;

  bool skips_self() const { return among == &kPoints; }
};

double mean_of(const Numbers& terms, std::span<const std::uint32_t> rows) {
  constexpr double kLargest = std::numeric_limits<double>::max();
  double sum = 0;
  for (const std::uint32_t row : rows) {
    sum += terms[row];
  }
  return rows.empty() ? 0 : std::clamp(sum, -kLargest, kLargest) / static_cast<double>(rows.size()) + 0.0;
}

Buffer<double> count_and_average(const Census& census, const Points& points, const Points& others,
                                 std::span<Mean> means) {
  const PointTree tree(others, census.measure);
  Buffer<double> counts(points.size);
  std::vector<std::uint32_t> near;
  for (std::size_t row = 0; row < points.size; ++row) {
    if (means.empty()) {
      counts[row] =
          static_cast<double>(tree.count_within(points.position(row), census.radius)) - (census.skips_self() ? 1 : 0);
      continue;
    }
    tree.within(points.position(row), census.radius, near);
    if (near.size() > kMostAveraged) {
      throw Error(
          fmt::format(R"(a point has more than {} neighbours to average; lower "radius", or `prune` the points first)",
                      kMostAveraged));
    }
    if (census.skips_self()) {
      std::erase_if(near, [&](std::uint32_t other) { return others.ids[other] == points.ids[row]; });
    }
    // A sum rounds differently in another order.
    std::ranges::sort(near, {}, [&](std::uint32_t other) { return others.ids[other]; });
    counts[row] = static_cast<double>(near.size());
    for (Mean& mean : means) {
      mean.results[row] = mean_of(mean.terms, near);
    }
  }
  return counts;
}

void evaluate(const Census& census, Run& run) {
  Points points = run[kPoints].anchored_in(run.region());
  const Points& others = *run.find<Points>(*census.among);
  std::vector<Mean> means;
  for (const auto& [name, formula] : census.averages) {
    const Values terms = run.compute(formula, others);
    Values results{.type = is_numeric(terms.type) ? ValueType::number : terms.type};
    for (std::size_t part = 0; part < part_count(terms.type); ++part) {
      // The column shares the buffer, which is filled below.
      results.parts[part] = means.emplace_back(Mean{terms.parts[part], Buffer<double>(points.size)}).results;
    }
    points.attributes.set(name, std::move(results));
  }
  points.attributes.set(census.count_name, {ValueType::integer, {count_and_average(census, points, others, means)}});
  run.set(kResult, std::move(points));
}

Average average_for(Setup& setup, const Setting& value, const Layout& subject) {
  Formula formula = setup.formula(value, subject);
  if (!is_numeric(formula.type) && formula.type != ValueType::vector) {
    throw Error(value.where, fmt::format("{} gives a {}, which has no average; give a number, a comparison or a vector",
                                         in_quotes(value.key), type_name(formula.type)));
  }
  setup.add_attribute(kAverages, kResult, value.key, is_numeric(formula.type) ? ValueType::number : formula.type);
  return {value.key, std::move(formula)};
}

Evaluate prepare(Setup& setup) {
  const Input<Points>& among = setup.given(kAmong) ? kAmong : kPoints;
  Census census{&among, setup[kRadius], setup[kPlan] ? Measure::in_plan : Measure::in_space,
                setup.value_or(kAttribute, std::string("neighbors"))};
  setup.reach(among, census.radius);
  const Setting averages = setup.given(kAverages) ? setup.setting(kAverages) : Setting();
  for (const Setting& value : averages.items) {
    if (value.key == census.count_name) {
      throw Error(value.where, fmt::format("{} is the name of the count; use another", in_quotes(value.key)));
    }
    census.averages.push_back(average_for(setup, value, setup[among]));
  }
  setup.add_attribute(kAttribute, kResult, census.count_name, ValueType::integer);
  return [census](Run& run) { evaluate(census, run); };
}

}  // namespace

extern const NodeType kType{
    .name = "neighbors",
    .family = "Neighbours",
    .summary = "Counts the points around each point, and averages their values.",
    .reach = "`radius`",
    .pins = {kPoints, kAmong, kRadius, kPlan, kAttribute, kAverages, kResult},
    .example = R"(points = "@crowd"
radius = 4
averages = { mean_age = "age", middle = "position", dampness = "@patches" })",
    .prepare = prepare,
};

}  // namespace croft::nodes::neighbors
