#include "croft/server/builds/build_service.hpp"

#include <algorithm>

#include "croft/core/desktop.hpp"
#include "croft/core/paths.hpp"
#include "croft/core/stopwatch.hpp"
#include "croft/core/text.hpp"
#include "croft/server/version.hpp"

namespace croft::server {
namespace {

constexpr std::chrono::milliseconds kLookAtSourcesEvery{500};

BuildOptions completed(BuildOptions options) {
  farm::Order& order = options.request.order;
  order = farm::with_real_paths(order);
  // Regions can be built even if the whole is too large.
  options.request.checks_size = false;
  order.formats.emplace_back("cells");
  if (lies_in(order.world, order.output)) {
    throw Error("the builds would mix with the world's own files; give --output a folder of its own");
  }
  return options;
}

std::string output_key(const farm::FarmPlan& plan, const SquareKeys& squares) {
  Signature key = Signature().add_text(squares.key());
  for (const std::string& format : plan.order.formats) {
    key.add_text(format);
    // It has settings that no cell depends on.
    if (trimmed(format) == "navigation") {
      std::ranges::for_each(plan.inputs.files, [&](const auto& file) { key.add(file.second); });
    }
  }
  return id_text(key.high) + id_text(key.low);
}

/// A plan whose files last only as long as it does.
struct PassingPlan : farm::FarmPlan {
  PassingPlan(const farm::PlanRequest& request, const FileView& files) {
    std::vector<Diagnostic> shown_by_the_editor;
    static_cast<FarmPlan&>(*this) = farm::make_plan(request, files, shown_by_the_editor);
  }
  PassingPlan(const PassingPlan&) = delete;
  PassingPlan& operator=(const PassingPlan&) = delete;
  ~PassingPlan() {
    std::error_code ignored;
    std::filesystem::remove_all(file.parent_path(), ignored);
    std::filesystem::remove_all(order.output, ignored);
  }
};

}  // namespace

struct BuildService::Job {
  Snapshot snapshot;
  std::optional<PassingPlan> planned;
  farm::PlanRequest request;
  SquareKeys keys;
  /// Of all that its output depends on.
  std::string key;

  Job(const Sources& sources, std::filesystem::path root) : snapshot(sources, std::move(root)) {}
  const farm::FarmPlan& plan() const { return planned.value(); }
};

BuildService::BuildService(BuildOptions options, std::vector<std::filesystem::path> folders)
    : options_(completed(std::move(options))),
      sources_{
          std::move(folders), {options_.request.order.output, options_.request.order.store}, options_.asset_folders},
      shelf_(options_.request.order.output, options_.kept),
      thread_([this](const std::stop_token& stop) { run(stop); }) {}

void BuildService::request(const Region& region, const std::string& user) {
  if (region.empty()) {
    throw Error("the region is empty; give its west, south, east and north");
  }
  shelf_.enqueue({region, user});
  wake_.notify_one();
}

Json BuildService::report(std::vector<Diagnostic> problems) const {
  const std::scoped_lock lock(mutex_);
  std::ranges::for_each(problems_,
                        [&](const auto& topic) { std::ranges::copy(topic.second, std::back_inserter(problems)); });
  tidy_diagnostics(problems);
  return {{"name", utf8(sources_.folders[0].filename())},
          {"activity", activity_},
          {"map", freshness_.json()},
          {"queue", shelf_.queue()},
          {"builds", shelf_.builds()},
          {"problems", problems_json(problems, sources_.folders[0])}};
}

void BuildService::attempt(const std::string& topic, const Job* job, const std::function<void()>& work) {
  std::unique_lock lock(mutex_);
  const std::string outer = std::exchange(activity_, topic);
  lock.unlock();
  std::vector<Diagnostic> problems = problems_in(work);
  lock.lock();
  problems_[topic] = job != nullptr ? job->snapshot.as_in_sources(std::move(problems)) : std::move(problems);
  activity_ = outer;
}

void BuildService::run(const std::stop_token& stop) {
  give_way_to_others();
  try {
    while (!stop.stop_requested()) {
      serve_requests();
      if (const std::shared_ptr<const Job> job = job_; is_due()) {
        scheduled_ = Clock::now() + options_.every;
        tried_key_ = job->key;
        attempt("whole", job.get(), [&] { build_whole(*job, stop); });
        // Another program may write into a file, and so into the snapshot. That is no fault of the world's.
        if (job->key != shelf_.latest_key() && job->snapshot.files().is_outdated()) {
          scheduled_ = Clock::now();
          next_look_ = {};
          const std::scoped_lock lock(mutex_);
          problems_.erase("whole");
        }
        // The next attempt needs a plan on which no task has failed.
        stamp_ = job->key == shelf_.latest_key() ? stamp_ : std::nullopt;
      }
      std::unique_lock lock(mutex_);
      wake_.wait_for(lock, stop, kLookAtSourcesEvery, [&] { return shelf_.next_request().has_value(); });
    }
  } catch (const Cancelled&) {  // NOLINT(bugprone-empty-catch): the server is stopping.
  }
}

bool BuildService::is_due() const {
  const bool has_settled = options_.after_change && Clock::now() - changed_at_ >= *options_.after_change;
  return job_ && (Clock::now() >= scheduled_ || (has_settled && job_->key != tried_key_));
}

std::shared_ptr<const BuildService::Job> BuildService::planned_job() {
  const std::filesystem::path folder = shelf_.work_folder() / utf8_path(std::to_string(++folders_made_));
  std::shared_ptr<Job> job;
  attempt("plan", nullptr, [&] { job = std::make_shared<Job>(sources_, folder); });
  if (!job) {
    return nullptr;
  }
  stamp_ = job->snapshot.stamp();
  attempt("plan", job.get(), [&] {
    job->request = options_.request;
    farm::Order& order = job->request.order;
    order.world = job->snapshot.path_of(order.world);
    order.output = utf8_path(utf8(folder) + "-whole");
    const farm::FarmPlan& plan = job->planned.emplace(job->request, job->snapshot.files());
    const farm::Store store(plan);
    const int threads = order.options.evaluation.threads;
    const std::unique_ptr<World> world = store.open_world(job->snapshot.files(), threads);
    with_threads(threads, [&] { job->keys = {plan.squares, farm::square_states(plan, store, *world)}; });
    job->key = output_key(plan, job->keys);
  });
  return job->key.empty() ? nullptr : job;
}

void BuildService::look() {
  // A request must have the latest edit; otherwise a look can wait.
  if (Clock::now() < next_look_ && !shelf_.next_request()) {
    return;
  }
  const Clock::time_point start = Clock::now();
  // Someone may have cleaned up.
  if (std::error_code unknown;
      shelf_.forget_deleted() || (job_ && !std::filesystem::exists(job_->request.order.world, unknown))) {
    stamp_.reset();
    tried_key_.clear();
  }
  if (const std::uint64_t stamp = sources_.stamp(); stamp != stamp_) {
    changed_at_ = start;
    stamp_ = stamp;
    job_ = planned_job();
    const std::scoped_lock lock(mutex_);
    job_ ? freshness_.show(job_->keys) : freshness_.show_broken();
  }
  // So that planning takes at most a third of the time, however busy people are.
  next_look_ = Clock::now() + std::max<Clock::duration>(kLookAtSourcesEvery, 2 * (Clock::now() - start));
}

void BuildService::note(const Job& job, const Window& squares, Freshness::State state) {
  const std::scoped_lock lock(mutex_);
  freshness_.note(job.keys, squares, state);
}

void BuildService::run_and_note(const Job& job, const farm::Task& task) {
  try {
    farm::run_task(job.plan(), task, job.request.order.options.evaluation.threads);
  } catch (const Error&) {
    note(job, task.squares, Freshness::State::failed);
    throw;
  }
  note(job, task.squares, Freshness::State::fresh);
}

farm::TaskOutcome BuildService::build_here(const Job& job, const std::stop_token& stop) {
  std::vector<Diagnostic> problems;
  const std::span<const farm::Task> tasks = job.plan().tasks;
  // It goes on after a failure, so that the map shows where that is.
  for (const farm::Task& task : tasks.first(tasks.size() - 1)) {
    if (stop.stop_requested()) {
      throw Cancelled();
    }
    serve_requests();
    std::ranges::move(problems_in([&] { run_and_note(job, task); }), std::back_inserter(problems));
  }
  if (!problems.empty()) {
    throw Error(problems);
  }
  return farm::run_task(job.plan(), tasks.back(), job.request.order.options.evaluation.threads);
}

farm::TaskOutcome BuildService::build_on_farm(const Job& job, const std::stop_token& stop) {
  const auto note_tasks = [&](const std::set<std::string>& names, Freshness::State state) {
    for (const farm::Task& task : job.plan().tasks) {
      note(job, names.contains(task.name) ? task.squares : Window(), state);
    }
  };
  farm::SlurmOptions options = options_.slurm.value();
  options.is_cancelled = [&] { return stop.stop_requested(); };
  options.progress = [&](const std::set<std::string>& done) {
    note_tasks(done, Freshness::State::fresh);
    serve_requests();
  };
  try {
    return farm::build_on_slurm(job.plan(), options);
  } catch (const Error&) {
    note_tasks(farm::Store(job.plan()).tasks_failed(), Freshness::State::failed);
    throw;
  }
}

void BuildService::build_whole(const Job& job, const std::stop_token& stop) {
  if (job.key == shelf_.latest_key()) {
    note(job, job.keys.squares, Freshness::State::fresh);
    return;
  }
  const Clock::time_point start = Clock::now();
  const farm::TaskOutcome outcome = options_.slurm ? build_on_farm(job, stop) : build_here(job, stop);
  shelf_.publish({job.plan().order.output, outcome.totals, job.key, seconds_since(start)});
  const std::scoped_lock lock(mutex_);
  problems_.erase("region");
}

void BuildService::serve_requests() {
  for (;;) {
    // Before the look, which must then see every edit that came before the request.
    const std::optional<RegionRequest> request = shelf_.next_request();
    look();
    if (!request) {
      return;
    }
    attempt("region", job_.get(), [&] {
      if (!job_) {
        throw Error("the region that was asked for is not built; mend the world, and ask again");
      }
      build_region(*job_, *request);
    });
    attempt("queue", nullptr, [&] { shelf_.drop_next_request(); });
  }
}

// Here even with a farm, whose queue would make it wait.
void BuildService::build_region(const Job& job, const RegionRequest& request) {
  const Clock::time_point start = Clock::now();
  const Region region = overlap(request.region, job.plan().order.region);
  if (region.empty()) {
    throw Error("the region that was asked for is outside the world; ask for one within its bounds");
  }
  // First as squares of the whole, which the next build then has no need to make.
  const Window squares = Window::squares(region, job.keys.squares.spacing);
  run_and_note(job, {.name = "region", .squares = squares});
  farm::PlanRequest part = job.request;
  part.region = region;
  part.batches = 1;
  part.order.output = shelf_.work_folder() / utf8_path(std::to_string(++folders_made_));
  const PassingPlan plan(part, job.snapshot.files());
  farm::TaskOutcome outcome;
  std::ranges::for_each(plan.tasks, [&](const farm::Task& task) {
    outcome = farm::run_task(plan, task, part.order.options.evaluation.threads);
  });
  shelf_.publish(
      {plan.order.output, outcome.totals, job.key, seconds_since(start), RegionRequest{region, request.user}});
}

}  // namespace croft::server
