#include "croft/farm/slurm.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <thread>

#include "croft/core/paths.hpp"
#include "croft/core/programs.hpp"
#include "croft/core/spelling.hpp"
#include "croft/farm/inputs.hpp"
#include "croft/farm/store.hpp"

namespace croft::farm {
namespace {

using Clock = std::chrono::steady_clock;

constexpr int kMostAttempts = 3;
// Slurm's usual MaxArraySize bounds the indices, not only their number.
constexpr std::size_t kLongestArray = 1000;
constexpr std::chrono::milliseconds kLookAtStoreEvery{200};
constexpr std::chrono::seconds kAskSlurmEvery{3};
// A controller may be restarting.
constexpr std::chrono::minutes kLongestSilence{5};

std::string last_lines(std::string text) {
  constexpr std::size_t kMostBytes = 600;
  text.erase(0, text.size() - std::min(text.size(), kMostBytes));
  std::ranges::replace(text, '\n', ' ');
  return text.erase(text.find_last_not_of(' ') + 1);
}

class SlurmBuild {
 public:
  SlurmBuild(const FarmPlan& plan, const SlurmOptions& options)
      : plan_(plan), options_(options), store_(plan), job_name_("croft-" + plan.id) {}
  SlurmBuild(const SlurmBuild&) = delete;
  SlurmBuild& operator=(const SlurmBuild&) = delete;

  ~SlurmBuild() {
    try {
      if (!attempts_.empty()) {
        run_program({"scancel", "--name=" + job_name_});
      }
    } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): without Slurm there are no jobs.
    }
  }

  // It submits what is ready, and asks Slurm for no dependencies: a job that waits for a failed one would do so for
  // ever.
  void run_all_but_the_merge() {
    write_script();
    const std::size_t count = plan_.tasks.size() - 1;
    for (bool is_queue_empty = false;; std::this_thread::sleep_for(kLookAtStoreEvery)) {
      const std::set<std::string> done = store_.tasks_done();
      if (options_.progress) {
        options_.progress(done);
      }
      if (std::ranges::all_of(std::span(plan_.tasks).first(count),
                              [&](const Task& task) { return done.contains(task.name); })) {
        return;
      }
      if (options_.is_cancelled && options_.is_cancelled()) {
        throw Cancelled();
      }
      store_.rethrow_failure();
      submit(due_tasks(done, is_queue_empty));
      is_queue_empty = Clock::now() > next_question_ && has_no_jobs();
    }
  }

 private:
  void write_script() const {
    std::string command;
    std::ranges::for_each(task_command(plan_), [&](const std::string& word) { command += shell_quoted(word) + " "; });
    create_folder(store_.plan_folder() / "logs");
    write_file(store_.plan_folder() / "task.sh",
               fmt::format("#!/bin/sh\ntask=$(($1 + SLURM_ARRAY_TASK_ID))\nexec >{}/$task 2>&1\n"
                           "exec {}$task --threads ${{SLURM_CPUS_PER_TASK:-1}}\n",
                           shell_quoted(utf8(store_.plan_folder() / "logs")), command));
  }

  // With the queue empty, those that were submitted and are not done have died.
  std::vector<std::size_t> due_tasks(const std::set<std::string>& done, bool is_queue_empty) {
    const auto is_done = [&](const std::string& name) { return done.contains(name); };
    std::vector<std::size_t> due;
    for (std::size_t index = 0; index + 1 < plan_.tasks.size(); ++index) {
      const Task& task = plan_.tasks[index];
      if (is_done(task.name) || !std::ranges::all_of(task.needs, is_done) ||
          (attempts_.contains(index) && !is_queue_empty)) {
        continue;
      }
      if (const int earlier = attempts_[index]++; earlier == kMostAttempts) {
        give_up(index);
      } else if (earlier > 0 && options_.note) {
        options_.note(fmt::format("the task {} died, and is submitted again", in_quotes(task.name)));
      }
      due.push_back(index);
    }
    return due;
  }

  [[noreturn]] void give_up(std::size_t index) const {
    const std::filesystem::path log = store_.plan_folder() / "logs" / utf8_path(std::to_string(index));
    std::error_code unknown;
    const bool has_log = std::filesystem::exists(log, unknown);
    const std::string said = has_log ? last_lines(read_file(log)) : "";
    throw Error({utf8(log)}, fmt::format("the task {} died {} times{}; {}", in_quotes(plan_.tasks[index].name),
                                         kMostAttempts, said.empty() ? "" : ", saying " + in_quotes(said),
                                         has_log ? "if it lacked memory or time, give more with --farm-option"
                                                 : "check that the store is at the same path on every machine"));
  }

  void submit(std::span<const std::size_t> tasks) {
    while (!tasks.empty()) {
      const std::size_t first = tasks[0];
      std::vector<std::size_t> indices;
      for (; !tasks.empty() && tasks[0] < first + kLongestArray; tasks = tasks.subspan(1)) {
        indices.push_back(tasks[0] - first);
      }
      std::vector<std::string> words{"sbatch", "--output=/dev/null", "--chdir=/"};
      if (options_.threads > 0) {
        words.push_back(fmt::format("--cpus-per-task={}", options_.threads));
      }
      words.insert(words.end(), options_.words.begin(), options_.words.end());
      words.insert(words.end(), {"--job-name=" + job_name_, fmt::format("--array={}", fmt::join(indices, ",")),
                                 utf8(store_.plan_folder() / "task.sh"), std::to_string(first)});
      if (const ProgramEnding ending = run_program(words); !ending.succeeded) {
        throw Error(
            fmt::format("Slurm takes no jobs ({}); check `sinfo`, and each --farm-option", last_lines(ending.errors)));
      }
      next_question_ = Clock::now() + kAskSlurmEvery;
    }
  }

  bool has_no_jobs() {
    const ProgramEnding ending = run_program({"squeue", "--noheader", "--all", "--name=" + job_name_, "--format=%i"});
    next_question_ = Clock::now() + kAskSlurmEvery;
    last_answer_ = ending.succeeded ? Clock::now() : last_answer_;
    if (Clock::now() - last_answer_ > kLongestSilence) {
      throw Error(fmt::format("Slurm does not answer ({}); build again when it does", last_lines(ending.errors)));
    }
    return ending.succeeded && ending.output.empty();
  }

  const FarmPlan& plan_;
  const SlurmOptions& options_;
  Store store_;
  std::string job_name_;
  /// By the place of each task that has been submitted.
  std::map<std::size_t, int> attempts_;
  Clock::time_point next_question_, last_answer_ = Clock::now();
};

}  // namespace

TaskOutcome build_on_slurm(const FarmPlan& plan, const SlurmOptions& options) {
  SlurmBuild(plan, options).run_all_but_the_merge();
  TaskOutcome outcome = run_task(plan, plan.tasks.back(), 0);
  std::error_code ignored;
  std::filesystem::remove_all(Store(plan).plan_folder(), ignored);
  return outcome;
}

}  // namespace croft::farm
