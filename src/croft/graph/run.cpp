#include "croft/graph/run.hpp"

namespace croft {

// Not an error, because it may happen only in a margin that no result depends on.
template <class T>
T Run::noting_repairs(const Formula& formula, Computed<T> computed) {
  if (computed.repaired) {
    warn(repair_warning(formula));
  }
  return std::move(computed.result);
}

Survey Run::survey() const {
  ensure(request_.reader != nullptr, "only a step that runs once reads where it likes");
  return {*request_.reader, step_};
}

void Run::check_cancelled() const {
  if (request_.asker != nullptr) {
    request_.asker->check_cancelled();
  }
}

Values Run::compute(const Formula& formula, const Points& points) {
  return is_tiled(step_.kind()) ? noting_repairs(formula, croft::compute(formula, points, inputs_))
                                : survey().compute(formula, points);
}

Values Run::compute(const Formula& formula, const Table& table) {
  return noting_repairs(formula, croft::compute(formula, table));
}

Raster Run::compute(const Formula& formula, const Window& window) {
  return noting_repairs(formula, croft::compute(formula, window, inputs_));
}

}  // namespace croft
