#include "croft/graph/formula.hpp"

#include <algorithm>

#include "croft/algorithms/raster/sampling.hpp"
#include "croft/core/hash_columns.hpp"
#include "croft/core/number_columns.hpp"
#include "croft/graph/expression/hoisting.hpp"
#include "croft/graph/expression/machine.hpp"

namespace croft {
namespace {

using SourceKind = Formula::Source::Kind;

// A raster is computed in strips of about this many samples, which stay in the processor's cache.
constexpr std::int64_t kStripSamples = 2048;

// `other` gives the columns that are not attributes.
template <class Other>
Computed<Values> compute_rows(const Formula& formula, std::size_t rows, const Attributes& attributes,
                              const Other& other) {
  Values values{formula.type, {}, formula.type == ValueType::text ? formula.lexicon : nullptr};
  std::vector<Numbers> columns;
  columns.reserve(formula.sources.size());
  for (const Formula::Source& source : formula.sources) {
    if (source.kind != SourceKind::attribute) {
      columns.push_back(other(source));
      continue;
    }
    const Values* attribute = attributes.find(source.attribute);
    ensure(attribute != nullptr, "data has the attributes that its layout promises");
    columns.push_back(attribute->parts[source.index]);
    if (formula.type == ValueType::text) {
      values.lexicon = merged(values.lexicon, attribute->lexicon);
    }
  }
  expression::Outcome outcome = execute(formula.program, columns, rows);
  std::ranges::move(outcome.columns, values.parts.begin());
  return {std::move(values), outcome.repaired};
}

// `value(i, j)` for each sample, row by row.
template <class T, class Value>
Buffer<T> for_samples(const Window window, const Value& value) {
  Buffer<T> values(window.size());
  T* to = values.data();
  for (std::int64_t j = window.south; j < window.north; ++j) {
    for (std::int64_t i = window.west; i < window.east; ++i) {
      *to++ = value(i, j);
    }
  }
  return values;
}

Buffer<double> coordinates(const Window& window, Field axis) {
  return for_samples<double>(
      window, [window, axis](std::int64_t i, std::int64_t j) { return window.place(axis == Field::x ? i : j); });
}

Numbers column_on_lattice(const Formula::Source& source, const Window& strip, std::span<const Data> inputs) {
  // What is made of the axes has been hoisted.
  if (source.kind == SourceKind::field) {
    return {};
  }
  if (source.kind == SourceKind::random) {
    const auto ids = for_samples<std::uint64_t>(strip, [](auto i, auto j) { return hash_square(0, i, j); });
    return random_numbers({source.index}, ids);
  }
  const auto& raster = std::get<Raster>(inputs[source.index]);
  if (raster.window().spacing == strip.spacing) {
    Buffer<double> values(strip.size());
    for (std::int64_t j = strip.south; j < strip.north; ++j) {
      widen(raster.row(j).subspan(strip.west - raster.window().west, strip.width()),
            values.data() + (j - strip.south) * strip.width());
    }
    return values;
  }
  return sample(raster, coordinates(strip, Field::x), coordinates(strip, Field::y));
}

std::optional<std::size_t> input_for(const Formula& formula, Field axis) {
  const auto found = std::ranges::find_if(formula.sources, [axis](const Formula::Source& source) {
    return source.kind == SourceKind::field && static_cast<Field>(source.index) == axis;
  });
  return found != formula.sources.end() ? std::optional(found - formula.sources.begin()) : std::nullopt;
}

std::vector<Buffer<double>> along(const expression::Program& program, const Window& line, Field axis) {
  return program.results.empty() ? std::vector<Buffer<double>>()
                                 : execute_partly(program, std::array{Numbers(coordinates(line, axis))}, line.size());
}

}  // namespace

Computed<Values> compute(const Formula& formula, const Points& points, std::span<const Data> inputs) {
  return compute(formula, points, [&](std::size_t input) { return sample(std::get<Raster>(inputs[input]), points); });
}

Computed<Values> compute(const Formula& formula, const Points& points,
                         const std::function<Numbers(std::size_t input)>& sample) {
  return compute_rows(formula, points.size, points.attributes, [&](const Formula::Source& source) -> Numbers {
    if (source.kind == SourceKind::field) {
      return points[static_cast<Field>(source.index)];
    }
    if (source.kind == SourceKind::random) {
      return random_numbers({source.index}, points.seeds().values());
    }
    return sample(source.index);
  });
}

Computed<Raster> compute(const Formula& formula, const Window& window, std::span<const Data> inputs) {
  Computed<Raster> computed{Raster(window)};
  if (window.empty()) {
    return computed;
  }
  const auto [spacing, west, south, east, north] = window;
  const std::int64_t width = window.width(), rows = std::min(kStripSamples / width + 1, window.height());
  const std::array axes{input_for(formula, Field::x), input_for(formula, Field::y)};
  const bool has_axes = axes[0] || axes[1];
  const expression::Hoisted hoisted = has_axes ? expression::hoist(formula.program, axes) : expression::Hoisted();
  const auto by_column = along(hoisted.along[0], {spacing, west, 0, east, 1}, Field::x);
  const auto by_row = along(hoisted.along[1], {spacing, 0, south, 1, north}, Field::y);
  std::vector<Numbers> columns(formula.program.input_count + by_column.size() + by_row.size());
  for (std::size_t result = 0; result < by_column.size(); ++result) {
    columns[hoisted.places[0][result]] =
        for_samples<double>({spacing, 0, 0, width, rows}, [&](auto i, auto /*j*/) { return by_column[result][i]; });
  }
  for (std::int64_t first = south; first < north; first += rows) {
    const Window strip{spacing, west, first, east, std::min(first + rows, north)};
    for (std::size_t input = 0; input < formula.program.input_count; ++input) {
      columns[input] = column_on_lattice(formula.sources[input], strip, inputs);
    }
    for (std::size_t result = 0; result < by_row.size(); ++result) {
      Buffer<double> spread(strip.size());
      for (std::int64_t j = strip.south; j < strip.north; ++j) {
        std::fill_n(spread.data() + (j - first) * width, width, by_row[result][j - south]);
      }
      columns[hoisted.places[1][result]] = std::move(spread);
    }
    const expression::Outcome outcome = execute(has_axes ? hoisted.rest : formula.program, columns, strip.size());
    computed.repaired |= outcome.repaired;
    const Numbers numbers = outcome.columns[0].expanded(strip.size());
    for (std::int64_t j = strip.south; j < strip.north; ++j) {
      computed.repaired |= !narrow(numbers.values().subspan((j - first) * width, width), computed.result.row(j).data());
    }
  }
  return computed;
}

Computed<Values> compute(const Formula& formula, const Table& table) {
  return compute(formula, as_points(table), std::span<const Data>());
}

Diagnostic repair_warning(const Formula& formula) {
  return {formula.where,
          "the expression is infinite or not a number in places, and gives 0 there; guard it with max() or if()"};
}

}  // namespace croft
