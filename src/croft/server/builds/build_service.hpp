#pragma once

#include <condition_variable>
#include <thread>

#include "croft/farm/planning.hpp"
#include "croft/farm/slurm.hpp"
#include "croft/server/builds/freshness.hpp"
#include "croft/server/builds/shelf.hpp"
#include "croft/server/builds/snapshot.hpp"

namespace croft::server {

struct BuildOptions {
  /// Its output is the folder that builds are published in. They always have the format `cells`.
  farm::PlanRequest request;
  std::optional<farm::SlurmOptions> slurm;
  /// How long the files must have been left alone. Without it, a change waits for the schedule.
  std::optional<std::chrono::milliseconds> after_change;
  std::chrono::milliseconds every = std::chrono::hours(1);
  std::size_t kept = 5;
  /// As they were given, which may be by way of a link.
  std::vector<std::filesystem::path> asset_folders;
};

/// Keeps a world built, on a thread of its own. Safe for many threads.
class BuildService {
 public:
  /// `folders` are the real paths of all that the world may read, with its own first. Throws an Error.
  BuildService(BuildOptions options, std::vector<std::filesystem::path> folders);

  /// Returns when the task in hand is done, and the farm has no jobs of this.
  void stop() { thread_ = {}; }
  /// It is built before the next task of the whole, also after a restart.
  void request(const Region& region, const std::string& user);
  /// As the query `builds` answers, with those `problems` too.
  Json report(std::vector<Diagnostic> problems) const;
  std::string difference_picture(int number) const { return shelf_.difference_picture(number); }

 private:
  using Clock = std::chrono::steady_clock;
  /// One version of the world, planned.
  struct Job;

  void run(const std::stop_token& stop);
  /// Takes a new job if the files have changed.
  void look();
  std::shared_ptr<const Job> planned_job();
  bool is_due() const;
  void build_whole(const Job& job, const std::stop_token& stop);
  farm::TaskOutcome build_here(const Job& job, const std::stop_token& stop);
  farm::TaskOutcome build_on_farm(const Job& job, const std::stop_token& stop);
  void run_and_note(const Job& job, const farm::Task& task);
  void note(const Job& job, const Window& squares, Freshness::State state);
  void serve_requests();
  void build_region(const Job& job, const RegionRequest& request);
  /// Runs the work, and keeps what went wrong in it under that topic, for the report.
  void attempt(const std::string& topic, const Job* job, const std::function<void()>& work);

  BuildOptions options_;
  Sources sources_;
  Shelf shelf_;

  // These are of its own thread.
  std::shared_ptr<const Job> job_;
  std::optional<std::uint64_t> stamp_;
  std::string tried_key_;
  Clock::time_point changed_at_, scheduled_, next_look_;
  std::uint64_t folders_made_ = 0;

  mutable std::mutex mutex_;
  std::condition_variable_any wake_;
  Freshness freshness_;
  std::map<std::string, std::vector<Diagnostic>> problems_;
  std::string activity_;
  std::jthread thread_;
};

}  // namespace croft::server
