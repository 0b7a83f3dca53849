#include "croft/server/results_worker.hpp"

#include <nlohmann/json.hpp>

#include "croft/core/desktop.hpp"

namespace croft::server {
namespace {

constexpr std::chrono::milliseconds kPause{60};
constexpr int kMostPauses = 100;
constexpr std::chrono::milliseconds kProgressEvery{100};

}  // namespace

ResultsWorker::ResultsWorker(Pages& pages, std::function<bool()> must_yield)
    : pages_(pages), must_yield_(std::move(must_yield)), thread_([this](const std::stop_token& stop) { run(stop); }) {}

void ResultsWorker::set_version(Version version) {
  const std::scoped_lock lock(mutex_);
  next_ = std::move(version);
  wake_.notify_one();
}

void ResultsWorker::set_scope(const std::string& page, std::optional<std::string> scope) {
  const std::scoped_lock lock(mutex_);
  scope ? void(scopes_[page] = std::move(*scope)) : void(scopes_.erase(page));
  wake_.notify_one();
}

std::optional<std::string> ResultsWorker::next_scope() const {
  const auto found =
      std::ranges::find_if(scopes_, [&](const auto& page) { return !scopes_done_.contains(page.second); });
  return found != scopes_.end() ? std::optional(found->second) : std::nullopt;
}

// False if a later version has come meanwhile.
bool ResultsWorker::wait_for_turn(std::unique_lock<std::mutex>& lock, const std::stop_token& stop) {
  for (int pauses = 0; pauses == 0 || (pauses < kMostPauses && must_yield_()); ++pauses) {
    if (wake_.wait_for(lock, stop, kPause, [&] { return next_.has_value(); }) || stop.stop_requested()) {
      return false;
    }
  }
  return true;
}

void ResultsWorker::run(const std::stop_token& stop) {
  give_way_to_others();
  std::optional<Version> version;
  std::unique_lock lock(mutex_);
  while (wake_.wait(lock, stop, [&] { return next_ || (version && next_scope()); }) && !stop.stop_requested()) {
    std::optional<std::string> scope;
    if (next_) {
      version = std::exchange(next_, std::nullopt);
      scopes_done_.clear();
    } else {
      scopes_done_.insert(*(scope = next_scope()));
    }
    if (!wait_for_turn(lock, stop)) {
      continue;
    }
    lock.unlock();
    try {
      scope ? announce_scope(*version, *scope) : announce_results(*version);
    } catch (const Cancelled&) {  // NOLINT(bugprone-empty-catch): a later version is waiting.
    }
    lock.lock();
  }
}

void ResultsWorker::announce_results(const Version& version) {
  const auto message_at = [&](double progress) {
    return Json{{"kind", "results"}, {"version", version.number}, {"progress", progress}};
  };
  auto next_progress = std::chrono::steady_clock::now() + kProgressEvery;
  const auto tell_progress = [&](double share) {
    if (const auto now = std::chrono::steady_clock::now(); now >= next_progress && share < 1) {
      next_progress = now + kProgressEvery;
      pages_.announce("results", frame_of(message_at(share)));
    }
  };
  Version counting = version;
  counting.options.evaluation.shares_tiles = false;
  Json message = message_at(1);
  message.update(whole_results(open_version(counting), version.file.parent_path(), tell_progress));
  pages_.retract("thumbnail ");
  pages_.announce("results", frame_of(message));
  results_ = std::make_shared<Json>(std::move(message));
}

void ResultsWorker::announce_scope(const Version& version, const std::string& scope) {
  const OpenVersion opened = open_version(version);
  const std::vector<std::string> paths = nodes_in_scope(opened, scope);
  for (const std::string& path : paths) {
    if (const Frame frame = thumbnail_of(opened, version.number, path)) {
      pages_.announce("thumbnail " + path, frame);
    }
  }
  const bool is_counted = results_ && results_->at("version") == version.number && results_->contains("nodes");
  if (is_counted &&
      std::ranges::count_if(paths, [&](const auto& path) { return recount(opened, path, *results_); }) > 0) {
    pages_.announce("results", frame_of(*results_));
  }
}

}  // namespace croft::server
