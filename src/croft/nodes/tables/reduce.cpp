#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <optional>

#include "croft/algorithms/points/exact_sum.hpp"
#include "croft/graph/node.hpp"

namespace croft::nodes::reduce {
namespace {

constexpr AnyInput kInput{"input", "The points, samples, rows, curves or meshes."};
constexpr Param<Expression> kValue{
    "value", "A number or a vector for each.", {.otherwise = "a raster's own sample; else 1"}};
constexpr Param<Expression> kWhere{"where", "Only those count for which this is not 0.", {.otherwise = "all count"}};
constexpr Param<Region> kArea{"area",
                              "For points and rasters: where they must lie.",
                              {.min = -1e8, .max = 1e8, .unit = "m", .otherwise = "the world's bounds"}};
constexpr Output<Table> kSummary{
    "summary", "One row, with `min`, `max`, `sum`, `mean` and `count`, as in `\"@name.mean\"`. Of none, all are 0."};

constexpr std::array<std::string_view, 4> kStatistics{"min", "max", "sum", "mean"};
constexpr double kBlockRows = 262144;
// As for one scan, whose limit the engine cannot hold over many blocks.
constexpr double kMostRowsRead = 1e10;

struct Tally {
  Range range{kInfinity, -kInfinity};
  ExactSum sum;

  void add(const Numbers& numbers, const Rows& rows) {
    for (const std::uint32_t row : rows) {
      range = {std::min(range.low, numbers[row]), std::max(range.high, numbers[row])};
      sum.add(numbers[row]);
    }
  }
  // In the order of kStatistics.
  std::array<double, 4> statistics(double count) const {
    const double total = sum.value();
    if (!std::isfinite(total)) {
      throw Error(R"(the sum is too large to hold; guard "value" with clamp())");
    }
    return count == 0
               ? std::array<double, 4>{}
               : std::array{range.low, range.high, total, std::clamp(total / count, range.low, range.high) + 0.0};
  }
};

// The samples as points, with their values for z.
Points sample_points(const Raster& raster) {
  const Window& window = raster.window();
  Buffer<std::uint64_t> ids(window.size());
  Buffer<double> x(window.size());
  Buffer<double> y(window.size());
  Buffer<double> z(window.size());
  std::size_t row = 0;
  for (std::int64_t j = window.south; j < window.north; ++j) {
    for (std::int64_t i = window.west; i < window.east; ++i, ++row) {
      ids[row] = hash_square(0, i, j);
      x[row] = window.place(i);
      y[row] = window.place(j);
      z[row] = raster.at(i, j);
    }
  }
  Points samples = Points::born_at(ids, x, y);
  samples[Field::z] = z;
  return samples;
}

bool samples_a_raster(const std::optional<Formula>& formula) {
  return formula && std::ranges::count(formula->sources, Formula::Source::Kind::raster, &Formula::Source::kind) > 0;
}

struct Reduction {
  std::optional<Formula> value, where;
  ValueType type = ValueType::number;
  Region area;
  // A raster cannot be read during a scan, so then the input is read in blocks of this side.
  std::optional<Metres> block;

  void visit(Survey& survey, const std::function<void(const Data&)>& see) const {
    if (!block) {
      survey.scan(kInput, area, see);
      return;
    }
    const Window blocks = area.empty() ? Window{} : Window::squares(area, *block);
    for (std::int64_t j = blocks.south; j < blocks.north; ++j) {
      for (std::int64_t i = blocks.west; i < blocks.east; ++i) {
        std::vector<Data> parts;
        survey.scan(kInput, overlap(blocks.square(i, j), area), [&](const Data& part) { parts.push_back(part); });
        std::ranges::for_each(parts, see);
      }
    }
  }

  Table operator()(Survey survey) const {
    std::vector<Tally> tallies(part_count(type));
    double count = 0;
    visit(survey, [&](const Data& data) {
      const auto* raster = std::get_if<Raster>(&data);
      const Points rows = raster != nullptr ? sample_points(*raster) : rows_of(data);
      if (rows.size == 0) {
        return;
      }
      const Numbers tests = where ? survey.compute(*where, rows).parts[0] : Numbers(1);
      const Rows counted = rows_where(rows.size, [&](std::size_t row) { return tests[row] != 0; });
      const Values values =
          value ? survey.compute(*value, rows) : Values{type, {raster != nullptr ? rows[Field::z] : Numbers(1)}};
      for (std::size_t part = 0; part < tallies.size(); ++part) {
        tallies[part].add(values.parts[part], counted);
      }
      count += static_cast<double>(counted.size());
    });
    Table summary{.size = 1};
    summary.attributes.set("count", {ValueType::integer, {count}});
    for (std::size_t index = 0; index < kStatistics.size(); ++index) {
      Values column{type};
      std::ranges::transform(tallies, column.parts.begin(),
                             [&](const Tally& tally) { return tally.statistics(count)[index]; });
      summary.attributes.set(kStatistics[index], column);
    }
    return summary;
  }
};

Evaluate prepare(Setup& setup) {
  const Layout input = setup[kInput];
  Reduction reduction{.area = setup.area(kArea)};
  if (setup.given(kArea) && !is_tiled(input.kind)) {
    setup.fail(kArea, R"("area" is for points and rasters; remove it, or use "where")");
  }
  if (setup.given(kValue)) {
    reduction.value = setup.formula(setup.setting(kValue), input);
    reduction.type = std::max(reduction.value->type, ValueType::number);
    if (reduction.type > ValueType::vector) {
      setup.fail(kValue,
                 fmt::format(R"("value" gives a {}; it must give a number or a vector)", type_name(reduction.type)));
    }
  }
  if (setup.given(kWhere)) {
    reduction.where = setup.numeric_formula(kWhere, input);
  }
  if (input.kind == DataKind::points && input.is_bounded()) {
    reduction.area = overlap(reduction.area, input.places());
  }
  if (samples_a_raster(reduction.value) || samples_a_raster(reduction.where)) {
    const double density = input.kind == DataKind::raster ? 1 / (input.spacing * input.spacing) : input.density;
    if (const double rows = reduction.area.area() * density; rows > kMostRowsRead) {
      setup.fail(
          kArea,
          fmt::format(R"(this would read {:.2g} points or samples, and the most is {:.0g}; give a smaller "area")",
                      rows, kMostRowsRead));
    }
    reduction.block = std::min(std::ceil(std::sqrt(kBlockRows / density)), kWorldLimit);
  }
  setup[kSummary].attributes = {{"count", ValueType::integer}};
  for (const std::string_view name : kStatistics) {
    setup[kSummary].attributes.emplace(name, reduction.type);
  }
  return [reduction](Run& run) { run.set(kSummary, reduction(run.survey())); };
}

}  // namespace

extern const NodeType kType{
    .name = "reduce",
    .family = "Tables",
    .summary = "The least, greatest, exact sum, mean and count of an expression, to drive any parameter.",
    .reach = "its whole `area`",
    .pins = {kInput, kValue, kWhere, kArea, kSummary},
    .example = R"(input = "@crowd"
value = "age / 3"
where = "@patches > 0.4")",
    .prepare = prepare,
};

}  // namespace croft::nodes::reduce
