#include "croft/graph/run.hpp"

namespace croft {

// Not an error, because it may happen only in a margin that no result depends on.
template <class T>
T Run::noting_repairs(const Formula& formula, Computed<T> computed) {
  if (computed.repaired) {
    warn({formula.where,
          "the expression is infinite or not a number in places, and gives 0 there; guard it with max() or if()"});
  }
  return std::move(computed.result);
}

Values Run::compute(const Formula& formula, const Points& points) {
  return noting_repairs(formula, croft::compute(formula, points, inputs_));
}

Values Run::compute(const Formula& formula, const Table& table) {
  return noting_repairs(formula, croft::compute(formula, table));
}

Raster Run::compute(const Formula& formula, const Window& window) {
  return noting_repairs(formula, croft::compute(formula, window, inputs_));
}

}  // namespace croft
