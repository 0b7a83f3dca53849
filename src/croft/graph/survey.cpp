#include "croft/graph/survey.hpp"

#include <algorithm>
#include <map>

#include "croft/algorithms/raster/sampling.hpp"

namespace croft {
namespace {

// Places are sampled in squares of this many samples a side.
constexpr double kSamplesAcross = 128;

Buffer<double> sample_anywhere(Reader& reader, Slot slot, std::span<const double> x, std::span<const double> y) {
  const Metres spacing = reader.layout(slot).spacing;
  const Metres side = kSamplesAcross * spacing;
  std::map<std::pair<std::int64_t, std::int64_t>, std::vector<std::uint32_t>> squares;
  for (std::uint32_t row = 0; row < x.size(); ++row) {
    squares[{square_index(y[row], side), square_index(x[row], side)}].push_back(row);
  }
  Buffer<double> values(x.size());
  for (const auto& entry : squares) {
    const std::vector<std::uint32_t>& rows = entry.second;
    std::vector<double> xs;
    std::vector<double> ys;
    Region places = kNowhere;
    for (const std::uint32_t row : rows) {
      places = hull(places, {xs.emplace_back(x[row]), ys.emplace_back(y[row]), x[row], y[row]});
    }
    const auto raster = std::get<Raster>(reader.read(slot, Window::around(places, spacing).region()));
    const Buffer<double> here = sample(raster, xs, ys);
    for (std::size_t index = 0; index < rows.size(); ++index) {
      values[rows[index]] = here[index];
    }
  }
  return values;
}

}  // namespace

Points Survey::sorted_points(const Pin& input, const Region& area) {
  const auto points = read<Points>(input, area);
  Rows rows = rows_where(points.size, [](std::size_t /*row*/) { return true; });
  std::ranges::sort(rows, {}, [&](std::uint32_t row) { return points.ids[row]; });
  return points.subset(rows);
}

Buffer<double> Survey::sample(const Pin& raster, std::span<const double> x, std::span<const double> y) {
  return sample_anywhere(reader_, slot(raster), x, y);
}

Values Survey::compute(const Formula& formula, const Points& points) {
  auto [values, repaired] = croft::compute(formula, points, [&](std::size_t input) {
    return sample_anywhere(reader_, step_.inputs[input].from, points.expanded(Field::x).values(),
                           points.expanded(Field::y).values());
  });
  if (repaired) {
    warn(repair_warning(formula));
  }
  return values;
}

void Survey::warn(const Diagnostic& warning) { reader_.warn(about_node(step_.node, step_.where, warning)); }

}  // namespace croft
