#pragma once

#include <cstdint>
#include <deque>
#include <exception>
#include <functional>
#include <mutex>
#include <optional>
#include <set>
#include <stop_token>
#include <vector>

#include "croft/engine/keys.hpp"
#include "croft/engine/tile_cache.hpp"

namespace croft {

class DiskCache;
struct MemoryCache;

/// How to work. None of it changes a result.
struct EvaluationOptions {
  int threads = 0;  ///< 0 for all that are available.
  /// Forces every step's tile to this side, where the planner would pick one for each.
  std::optional<Metres> tile;
  /// The most bytes that one step may need at once. Up to a quarter as much again is kept as finished tiles.
  std::size_t memory_budget = std::size_t{1} << 30;
  std::stop_token stop;
  /// Where results outlive the evaluator. Either may be null.
  std::shared_ptr<MemoryCache> memory;
  std::shared_ptr<DiskCache> disk;
  /// If not, `memory` serves only for whole results, and every tile is made and so counted.
  bool shares_tiles = true;

  bool has_lasting_tiles() const { return memory && shares_tiles; }
};

/// Thrown when the stop token is set. Nothing half made is kept, so the evaluator can be used again.
class Cancelled : public std::exception {
 public:
  const char* what() const noexcept override { return "cancelled"; }
};

/// Orders by file and line, and then by message.
struct ByPlace {
  bool operator()(const Diagnostic& a, const Diagnostic& b) const;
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
  /// Of meshes: at least those that reach into the region, in their order. It leaves out what work it can.
  Meshes meshes_near(Slot slot, const Region& region);
  const Layout& layout(Slot slot) const override { return plan_.layout(slot); }
  void scan(Slot slot, const Region& region, const std::function<void(const Data&)>& see) override;
  Data read(Slot slot, const Region& region) override;
  void check_cancelled() const override;
  /// For a step that is not yet in the plan.
  std::vector<Data> make_once(const Step& step, const SurveyArea& work);

  /// In place of the token in its options.
  void set_stop(std::stop_token stop) { options_.stop = std::move(stop); }

  const Keys& keys() const { return keys_; }
  /// Makes all that is made once and bears on that region of the slot, so that the keys within it can be asked for.
  void get_ready_for_keys(Slot slot, const Region& region);
  TileCache& tiles();
  /// Runs `work`, with the tiles that it makes kept only until it ends, and under no key of their content.
  void with_passing_tiles(const std::function<void()>& work);

  StepRecord& record(std::size_t step);
  /// Repeats count.
  std::uint64_t times_warned() const { return times_warned_; }
  bool has_caches() const { return options_.memory || options_.disk; }
  /// Whether a tile has given a warning. No cache would give it again.
  bool tiles_warned() const { return tiles_warned_; }

  /// Each distinct warning so far, in the order of their places.
  std::vector<Diagnostic> warnings() const;
  void warn(Diagnostic warning) override;

 private:
  friend class Pass;
  using WholeWork = std::function<std::vector<Data>(Reader&)>;

  /// Makes room for the steps that the plan has gained.
  void catch_up();
  std::shared_ptr<const WholeResult> made_or_found(const Step& step, std::optional<std::size_t> survey,
                                                   const WholeWork& work);
  /// The same, timed.
  std::shared_ptr<const WholeResult> make_whole(std::size_t index, std::optional<std::size_t> survey,
                                                const WholeWork& work);
  bool comes_by_part(Slot slot) const;
  void settle_inputs(const Step& step);
  /// Makes the world-level data that a step reads, and runs the surveys that it needs for that region.
  void get_ready(std::size_t index, const Region& needed);
  /// Makes a world-level step's data.
  void settle(std::size_t index);
  std::vector<Data> run(std::size_t index, const Run::Request& request, std::span<const Data> inputs);

  const Plan& plan_;
  EvaluationOptions options_;
  TileCache cache_;
  TileCache* passing_tiles_ = nullptr;
  std::deque<StepResults> results_;
  std::deque<StepRecord> records_;
  Keys keys_{plan_, results_};
  std::atomic<std::uint64_t> times_warned_;
  std::atomic<bool> tiles_warned_;
  mutable std::mutex warnings_mutex_;
  std::set<Diagnostic, ByPlace> warnings_;
};

/// Sorts by file and line, and drops repeats.
void tidy_diagnostics(std::vector<Diagnostic>& diagnostics);

}  // namespace croft
