#include "croft/output/column_summary.hpp"

#include <algorithm>

namespace croft {

void ColumnSummary::add(double number) {
  least = count > 0 ? std::min(least, number) : number;
  greatest = count > 0 ? std::max(greatest, number) : number;
  sum += number;
  ++count;
}

void ColumnSummary::add(const Values& values, std::size_t rows) {
  for (std::size_t row = 0; row < rows; ++row) {
    if (values.type == ValueType::text) {
      ++texts[values.text(row)];
      ++count;
    } else {
      add(values.parts[0][row]);
    }
  }
}

}  // namespace croft
