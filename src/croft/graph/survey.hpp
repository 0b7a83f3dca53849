#pragma once

#include <functional>
#include <span>

#include "croft/graph/formula.hpp"
#include "croft/graph/step.hpp"

namespace croft {

/// Makes any part of what has been planned.
class Reader {
 public:
  virtual ~Reader() = default;

  virtual const Layout& layout(Slot slot) const = 0;
  /// Shows the points that lie in a region, or its samples, a part at a time and in the same order on any threads.
  /// World-level data comes whole.
  virtual void scan(Slot slot, const Region& region, const std::function<void(const Data&)>& see) = 0;
  /// The same, all at once.
  virtual Data read(Slot slot, const Region& region) = 0;
  virtual void warn(Diagnostic warning) = 0;
  /// Throws if the work is no longer wanted.
  virtual void check_cancelled() const = 0;
};

/// How a step that runs once for the whole world reads its inputs, wherever it likes. How the parts of a scan are cut
/// and ordered changes with the tiles, so it must not reach a result.
class Survey {
 public:
  Survey(Reader& reader, const Step& step) : reader_(reader), step_(step) {}

  /// Shows every point that lies in the area, or every sample; or the whole of other data.
  void scan(const Pin& input, const Region& area, const std::function<void(const Data&)>& see) {
    reader_.scan(slot(input), area, see);
  }
  template <class T>
  T read(const Pin& input, const Region& area = {}) {
    return std::get<T>(reader_.read(slot(input), area));
  }
  /// A table, curves or meshes.
  Data whole(const Pin& input) { return reader_.read(slot(input), {}); }
  const Layout& layout(const Pin& input) const { return reader_.layout(slot(input)); }
  /// The points that lie in the area, in order of id.
  Points sorted_points(const Pin& input, const Region& area);
  /// A raster's value at each place. Only the neighbourhoods of the places are made, however far apart they are.
  Buffer<double> sample(const Pin& raster, std::span<const double> x, std::span<const double> y);
  /// For points that may lie anywhere.
  Values compute(const Formula& formula, const Points& points);

  void warn(const Diagnostic& warning);
  /// For long loops to call now and then.
  void check_cancelled() const { reader_.check_cancelled(); }

 private:
  Slot slot(const Pin& input) const { return step_.inputs.at(step_.input_index(input)).from; }

  Reader& reader_;
  const Step& step_;
};

}  // namespace croft
