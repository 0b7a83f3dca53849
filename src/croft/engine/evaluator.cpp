#include "croft/engine/evaluator.hpp"

#include <algorithm>
#include <chrono>
#include <tuple>

#include "croft/core/float_mode.hpp"
#include "croft/core/stopwatch.hpp"
#include "croft/engine/limits.hpp"
#include "croft/engine/memory_cache.hpp"
#include "croft/engine/pass.hpp"
#include "croft/engine/reach.hpp"
#include "croft/engine/whole_cache.hpp"

namespace croft {
namespace {

// A cache grows only as far as its steps need. One that is too small for them makes each tile many times.
constexpr std::size_t kBudgetsPerCache = 4;
constexpr std::size_t kLeastCacheBytes = std::size_t{8} << 20;

}  // namespace

Evaluator::Evaluator(const Plan& plan, EvaluationOptions options)
    : plan_(plan), options_(std::move(options)), cache_(kLeastCacheBytes, options_.memory_budget / kBudgetsPerCache) {}

void Evaluator::catch_up() {
  while (results_.size() < plan_.steps.size()) {
    const Step& step = plan_.steps[results_.size()];
    records_.emplace_back().counts.resize(step.outputs.size());
    results_.emplace_back().surveys.resize(step.surveys.size());
    results_.back().surveyed.resize(step.surveys.size());
  }
}

StepRecord& Evaluator::record(std::size_t step) {
  catch_up();
  return records_[step];
}

TileCache& Evaluator::tiles() {
  return passing_tiles_ != nullptr ? *passing_tiles_ : options_.has_lasting_tiles() ? options_.memory->tiles : cache_;
}

void Evaluator::with_passing_tiles(const std::function<void()>& work) {
  struct Restorer {
    Evaluator& evaluator;
    bool shares_tiles;

    ~Restorer() {
      evaluator.options_.shares_tiles = shares_tiles;
      evaluator.passing_tiles_ = nullptr;
    }
  };
  TileCache tiles(options_.memory_budget / kBudgetsPerCache);
  const Restorer restorer{*this, std::exchange(options_.shares_tiles, false)};
  passing_tiles_ = &tiles;
  work();
}

std::shared_ptr<const WholeResult> Evaluator::made_or_found(const Step& step, std::optional<std::size_t> survey,
                                                            const WholeWork& work) {
  const auto on_threads = [&](Reader& reader) {
    std::vector<Data> data;
    with_threads(options_.threads, [&] { data = work(reader); });
    return data;
  };
  return has_caches() && (survey || !step.stored) ? cached_whole(*this, step, keys_.recipe(step, survey), on_threads)
                                                  : std::make_shared<const WholeResult>(on_threads(*this));
}

std::shared_ptr<const WholeResult> Evaluator::make_whole(std::size_t index, std::optional<std::size_t> survey,
                                                         const WholeWork& work) {
  const auto start = std::chrono::steady_clock::now();
  auto result = made_or_found(plan_.steps[index], survey, work);
  // Where every tile is counted, so is what a remembered result once took.
  records_[index].seconds += std::max(seconds_since(start), options_.shares_tiles ? 0 : result->seconds());
  return result;
}

std::vector<Data> Evaluator::make_once(const Step& step, const SurveyArea& work) {
  catch_up();
  settle_inputs(step);
  const auto surveyed = [&](Reader& reader) {
    Survey survey(reader, step);
    return work(survey);
  };
  return made_or_found(step, std::nullopt, surveyed)->data();
}

void Evaluator::settle_inputs(const Step& step) {
  for (const Link& link : step.inputs) {
    if (!is_tiled(plan_.layout(link.from).kind)) {
      settle(link.from.step);
    }
  }
}

void Evaluator::get_ready(std::size_t index, const Region& needed) {
  const Step& step = plan_.steps[index];
  settle_inputs(step);
  StepResults& results = results_[index];
  records_[index].used = true;
  for (std::size_t which = 0; which < step.surveys.size(); ++which) {
    if (!results.surveys[which] && !overlap(step.surveys[which].needed_in, needed).empty()) {
      results.surveys[which] = make_whole(index, which, [&](Reader& reader) {
        Survey survey(reader, step);
        try {
          return step.surveys[which].run(survey);
        } catch (const Error& error) {
          throw Error({about_node(step.node, step.where, error.diagnostics()[0])});
        }
      });
      results.surveyed[which] = results.surveys[which]->data();
    }
  }
  if (options_.memory && !results.fixed) {
    results.fixed = keys_.fixed_part(step);
  }
}

void Evaluator::get_ready_for_keys(Slot slot, const Region& region) {
  catch_up();
  for (const auto& [index, needed] : upstream_of(plan_, slot, region)) {
    get_ready(index, needed);
    if (!results_[index].fixed) {
      results_[index].fixed = keys_.fixed_part(plan_.steps[index]);
    }
  }
}

void Evaluator::settle(std::size_t index) {
  if (results_[index].values) {
    return;
  }
  get_ready(index, kEverywhere);
  const StandardFloatMode mode;
  std::vector<Data> inputs;
  for (const Link& link : plan_.steps[index].inputs) {
    inputs.push_back(is_tiled(plan_.layout(link.from).kind) ? Data() : value(link.from));
  }
  const bool has_surveys = !plan_.steps[index].surveys.empty();
  // No recipe holds what its surveys have read; they are kept in its place.
  results_[index].values =
      has_surveys
          ? std::make_shared<const WholeResult>(run(index, {.region = kEverywhere, .reader = this}, inputs))
          : make_whole(index, std::nullopt, [&](Reader& reader) { return run(index, {.reader = &reader}, inputs); });
  std::ranges::transform(results_[index].values->data(), records_[index].counts.begin(),
                         [](const Data& data) { return rows_of(data).size; });
}

void Evaluator::check_cancelled() const {
  if (options_.stop.stop_requested()) {
    throw Cancelled();
  }
}

std::vector<Data> Evaluator::run(std::size_t index, const Run::Request& request, std::span<const Data> inputs) {
  const Step& step = plan_.steps[index];
  Run work(step, {request.region, request.wanted, request.reader, this}, inputs, results_[index].surveyed);
  try {
    step.evaluate(work);
  } catch (const Error& error) {
    throw Error({about_node(step.node, step.where, error.diagnostics()[0])});
  }
  for (const Diagnostic& warning : work.warnings()) {
    warn(about_node(step.node, step.where, warning));
    tiles_warned_ = tiles_warned_ || is_tiled(step.kind());
  }
  for (const Diagnostic& remark : work.remarks()) {
    warn(about_node(step.node, step.where, remark));
  }
  return work.take_outputs();
}

const Data& Evaluator::value(Slot slot) {
  catch_up();
  settle(slot.step);
  return results_[slot.step].values->data()[slot.output];
}

bool Evaluator::comes_by_part(Slot slot) const {
  const Step& step = plan_.steps[slot.step];
  return step.by_part && (!step.surveys.empty() || (step.inputs.size() == 1 && comes_by_part(step.inputs[0].from)));
}

Meshes Evaluator::meshes_near(Slot slot, const Region& region) {
  catch_up();
  if (results_[slot.step].values || !comes_by_part(slot)) {
    return std::get<Meshes>(value(slot));
  }
  const Step& step = plan_.steps[slot.step];
  std::vector<Data> inputs(step.inputs.size());
  if (step.surveys.empty()) {
    inputs[0] = meshes_near(step.inputs[0].from, region);
  } else {
    get_ready(slot.step, region);
  }
  const StandardFloatMode mode;
  auto meshes = std::get<Meshes>(run(slot.step, {.region = region, .reader = this}, inputs)[slot.output]);
  StepRecord& record = records_[slot.step];
  record.used = true;
  record.counts[slot.output] = std::max<std::uint64_t>(record.counts[slot.output], meshes.size());
  return meshes;
}

void Evaluator::scan(Slot slot, const Region& region, const std::function<void(const Data&)>& see) {
  const Layout& layout = plan_.layout(slot);
  if (!is_tiled(layout.kind)) {
    see(value(slot));
    return;
  }
  const bool of_points = layout.kind == DataKind::points;
  const Region asked = of_points ? overlap(anchors_of(region, layout.spill), layout.extent) : region;
  const bool all_inside = !of_points || layout.spill.drift == Region{};
  if (asked.empty()) {
    return;
  }
  with_threads(options_.threads, [&] {
    Pass pass(*this, {{slot, asked}});
    const Window parts = Window::squares(asked, pass.work_unit());
    parallel_in_order(parts.size(), [&](std::size_t index) -> InOrder {
      const auto place = static_cast<std::int64_t>(index);
      const Region part = parts.square(parts.west + place % parts.width(), parts.south + place / parts.width());
      std::vector<Data> batches;
      pass.in_batches(slot, overlap(part, asked), [&](Data batch) {
        batches.push_back(all_inside ? std::move(batch) : std::get<Points>(batch).lying_in(region));
      });
      return [&see, made = std::move(batches)] { std::ranges::for_each(made, see); };
    });
  });
}

Data Evaluator::read(Slot slot, const Region& region) {
  const Layout& layout = plan_.layout(slot);
  if (!is_tiled(layout.kind)) {
    return value(slot);
  }
  std::vector<Data> parts;
  std::size_t bytes = 0;
  scan(slot, region, [&](const Data& part) {
    // Many parts may be crops of one tile.
    const auto* raster = std::get_if<Raster>(&parts.emplace_back(part));
    bytes += raster != nullptr ? raster->window().size() * sizeof(float) : bytes_of(part);
    check_memory(plan_.steps[slot.step], bytes, options_);
  });
  return assemble(std::move(parts), layout, region);
}

void Evaluator::warn(Diagnostic warning) {
  ++times_warned_;
  const std::scoped_lock lock(warnings_mutex_);
  warnings_.insert(std::move(warning));
}

std::vector<Diagnostic> Evaluator::warnings() const {
  const std::scoped_lock lock(warnings_mutex_);
  return {warnings_.begin(), warnings_.end()};
}

bool ByPlace::operator()(const Diagnostic& a, const Diagnostic& b) const {
  return std::tie(a.where.file, a.where.line, a.message) < std::tie(b.where.file, b.where.line, b.message);
}

void tidy_diagnostics(std::vector<Diagnostic>& diagnostics) {
  std::ranges::sort(diagnostics, ByPlace());
  diagnostics.erase(std::ranges::unique(diagnostics).begin(), diagnostics.end());
}

}  // namespace croft
