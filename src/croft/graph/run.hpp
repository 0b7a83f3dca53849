#pragma once

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "croft/graph/survey.hpp"

namespace croft {

/// A step's work on one region. Each input holds exactly what the node said it would reach.
class Run {
 public:
  struct Request {
    Region region;
    /// A bit for each of the first 64 outputs that something reads.
    std::uint64_t wanted = ~std::uint64_t{0};
    /// For a step that runs once.
    Reader* reader = nullptr;
    /// Knows whether the work is still wanted.
    const Reader* asker = nullptr;
  };

  Run(const Step& step, const Request& request, std::span<const Data> inputs, const Surveyed& surveyed)
      : step_(step), request_(request), inputs_(inputs), surveyed_(surveyed), outputs_(step.outputs.size()) {}

  /// A source of points gives those anchored here. Other nodes may give more, which the engine drops.
  const Region& region() const { return request_.region; }
  /// The samples that a raster node gives.
  Window window() const { return Window::within(request_.region, step_.outputs[0].spacing); }

  template <class T>
  const T& operator[](const Input<T>& pin) const {
    return std::get<T>(inputs_[step_.input_index(pin)]);
  }
  template <class First, class Second, class... More>
  const Data& operator[](const Input<First, Second, More...>& pin) const {
    return inputs_[step_.input_index(pin)];
  }
  /// Null if the pin is not wired, or carries another kind.
  template <class T>
  const T* find(const Pin& pin) const {
    const std::size_t index = step_.input_index(pin);
    return index < inputs_.size() ? std::get_if<T>(&inputs_[index]) : nullptr;
  }
  std::span<const Data> inputs() const { return inputs_; }
  /// How a step that gives a table, curves or meshes reads points and rasters. It is handed none.
  Survey survey() const;
  /// One of the things that one of the node's surveys returned. The region must overlap where that is needed.
  template <class T>
  const T& surveyed(std::size_t index = 0, std::size_t survey = 0) const {
    return std::get<T>(surveyed_[survey].value()[index]);
  }

  bool wants(std::size_t output) const { return output >= 64 || (request_.wanted >> output & 1) != 0; }
  bool wants(const Pin& output) const { return wants(step_.output_index(output)); }
  void set(std::size_t output, Data data) { outputs_[output] = std::move(data); }
  template <class T, class... Types>
  void set(const Output<Types...>& pin, T data) {
    static_assert((std::is_same_v<T, Types> || ...) || std::is_same_v<T, Data>);
    set(step_.output_index(pin), std::move(data));
  }
  /// Sends each of the rows, which may be points, to one output or the other.
  template <class Passes>
  void split(const Data& data, std::size_t rows, const Pin& passed, const Pin& rest, const Passes& passes) {
    if (wants(passed)) {
      set(step_.output_index(passed), subset(data, rows_where(rows, passes)));
    }
    if (wants(rest)) {
      set(step_.output_index(rest), subset(data, rows_where(rows, [&](std::size_t row) { return !passes(row); })));
    }
  }
  template <class Passes>
  void split(const Points& points, const Pin& passed, const Pin& rest, const Passes& passes) {
    split(points, points.size, passed, rest, passes);
  }

  Values compute(const Formula& formula, const Points& points);
  Values compute(const Formula& formula, const Table& table);
  Raster compute(const Formula& formula, const Window& window);

  /// For long loops to call now and then. It throws if the work is no longer wanted.
  void check_cancelled() const;
  /// The same work on other inputs, which must outlive it.
  Run with_inputs(std::span<const Data> inputs) const { return {step_, request_, inputs, surveyed_}; }

  /// The user sees each distinct warning once.
  void warn(Diagnostic warning) { warnings_.push_back(std::move(warning)); }
  /// The same for what is found in a file as it is read. It keeps no result out of the caches, so a build that reads
  /// nothing does not repeat it.
  void remark(Diagnostic remark) { remarks_.push_back(std::move(remark)); }

  const std::vector<Diagnostic>& warnings() const { return warnings_; }
  const std::vector<Diagnostic>& remarks() const { return remarks_; }
  std::vector<Data> take_outputs() { return std::move(outputs_); }

 private:
  template <class T>
  T noting_repairs(const Formula& formula, Computed<T> computed);

  const Step& step_;
  Request request_;
  std::span<const Data> inputs_;
  const Surveyed& surveyed_;
  std::vector<Data> outputs_;
  std::vector<Diagnostic> warnings_, remarks_;
};

}  // namespace croft
