#include "croft/farm/batches.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace croft::farm {
namespace {

class Cutter {
 public:
  Cutter(const Window& all, std::span<const double> costs) : all_(all), costs_(costs) {}

  // Across its longer side, since a compact batch computes the least margin twice.
  void cut(const Window& part, std::size_t count, std::vector<Batch>& batches) const {
    const bool is_wide = part.width() >= part.height();
    std::vector<double> sums = line_costs(part, is_wide);
    std::partial_sum(sums.begin(), sums.end(), sums.begin());
    const double total = sums.back();
    if (count <= 1 || sums.size() == 1) {
      batches.push_back({part, total});
      return;
    }
    const auto parts = static_cast<double>(count);
    const double wanted = total * std::floor(parts / 2) / parts;
    const auto best =
        std::ranges::min_element(sums.begin(), sums.end() - 1, {}, [&](double sum) { return std::abs(sum - wanted); });
    const auto first_count = static_cast<std::size_t>(std::clamp(std::round(parts * *best / total), 1.0, parts - 1));
    Window first = part, second = part;
    (is_wide ? first.east : first.north) = (is_wide ? second.west : second.south) += best - sums.begin() + 1;
    cut(first, first_count, batches);
    cut(second, count - first_count, batches);
  }

 private:
  std::vector<double> line_costs(const Window& part, bool of_columns) const {
    std::vector<double> lines(of_columns ? part.width() : part.height());
    for (std::int64_t j = part.south; j < part.north; ++j) {
      for (std::int64_t i = part.west; i < part.east; ++i) {
        lines[of_columns ? i - part.west : j - part.south] += costs_[(j - all_.south) * all_.width() + i - all_.west];
      }
    }
    return lines;
  }

  Window all_;
  std::span<const double> costs_;
};

}  // namespace

std::vector<Batch> balanced_batches(const Window& squares, std::span<const double> costs, std::size_t count) {
  std::vector<Batch> batches;
  Cutter(squares, costs).cut(squares, count, batches);
  return batches;
}

Window cells_in(const Grid& grid, const Window& some, const Window& all) {
  const Window cells = grid.cells(), within = Window::within(some.region(), grid.cell_size);
  return overlap(
      cells, {grid.cell_size, some.west == all.west ? cells.west : within.west,
              some.south == all.south ? cells.south : within.south, some.east == all.east ? cells.east : within.east,
              some.north == all.north ? cells.north : within.north});
}

}  // namespace croft::farm
