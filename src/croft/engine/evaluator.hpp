#pragma once

#include <cstdint>
#include <deque>
#include <exception>
#include <functional>
#include <mutex>
#include <optional>
#include <stop_token>
#include <vector>

#include "croft/engine/plan.hpp"
#include "croft/engine/tile_cache.hpp"

namespace croft {

/// How to work. None of it changes a result.
struct EvaluationOptions {
  int threads = 0;  ///< 0 for all that are available.
  /// Forces every step's tile to this side, where the planner would pick one for each.
  std::optional<Metres> tile;
  /// The most bytes that one step may need at once. A sixteenth as much again is kept as finished tiles.
  std::size_t memory_budget = std::size_t{1} << 30;
  std::stop_token stop;
};

/// Thrown when the stop token is set. Nothing half made is kept, so the evaluator can be used again.
class Cancelled : public std::exception {
 public:
  const char* what() const noexcept override { return "cancelled"; }
};

/// What a step has done so far.
struct StepRecord {
  /// For each output, the points or samples in the largest region asked for, without margins; or all its rows.
  std::vector<std::uint64_t> counts;
  double seconds = 0;  ///< Summed over threads.
  bool used = false;
};

/// Makes any part of any slot of a plan. The plan may grow between calls. One call at a time.
class Evaluator : public Reader {
 public:
  Evaluator(const Plan& plan, EvaluationOptions options);

  const Plan& plan() const { return plan_; }
  const EvaluationOptions& options() const { return options_; }

  /// Data that is made once for the whole world.
  const Data& value(Slot slot);
  const Layout& layout(Slot slot) const override { return plan_.layout(slot); }
  void scan(Slot slot, const Region& region, const std::function<void(const Data&)>& see) override;
  Data read(Slot slot, const Region& region) override;
  void check_cancelled() const override;

  const StepRecord& record(std::size_t step) { return state(step).record; }
  /// For a caller that kept only some of what it was given.
  void set_count(Slot slot, std::uint64_t count) { state(slot.step).record.counts[slot.output] = count; }
  /// Each distinct warning so far, in the order of their places.
  std::vector<Diagnostic> warnings() const;
  void warn(Diagnostic warning) override;

 private:
  friend class Pass;

  struct StepState {
    bool settled = false;
    Surveyed surveyed;
    std::vector<Data> values;
    StepRecord record;
  };

  StepState& state(std::size_t step);
  /// Makes the world-level data that a step reads, and runs the surveys that it needs for that region.
  void get_ready(std::size_t index, const Region& needed);
  /// Makes a world-level step's data.
  void settle(std::size_t index);
  std::vector<Data> run(std::size_t index, const Run::Request& request, std::span<const Data> inputs);

  const Plan& plan_;
  EvaluationOptions options_;
  TileCache cache_;
  std::deque<StepState> states_;
  mutable std::mutex warnings_mutex_;
  std::vector<Diagnostic> warnings_;
};

/// Sorts by file and line, and drops repeats.
void tidy_diagnostics(std::vector<Diagnostic>& diagnostics);

}  // namespace croft
