#include "croft/server/view/view_worker.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "croft/core/desktop.hpp"

namespace croft::server {
namespace {

constexpr std::chrono::milliseconds kGrace{250};
constexpr std::chrono::milliseconds kStrokePause{400};
constexpr std::chrono::milliseconds kStatusEvery{100};
constexpr std::chrono::milliseconds kRetryFullEvery{20};

}  // namespace

ViewWorker::ViewWorker(Images& images) : images_(images), thread_([this](const std::stop_token& stop) { run(stop); }) {}

ViewWorker::~ViewWorker() {
  const std::scoped_lock lock(mutex_);
  thread_.request_stop();
  cancel_.request_stop();
}

void ViewWorker::set_version(Version version, bool is_dab) {
  {
    const std::scoped_lock lock(mutex_);
    if (!is_dab) {
      brushed_.reset();
      stroke_until_ = {};
    }
    next_ = std::move(version);
    is_busy_ = true;
    wake_.notify_one();
  }
  cancel_overdue_work();
}

void ViewWorker::cancel_overdue_work() {
  const std::scoped_lock lock(mutex_);
  if (next_ && Clock::now() >= grace_) {
    cancel_.request_stop();
  }
}

void ViewWorker::end_stroke() {
  const std::scoped_lock lock(mutex_);
  stroke_until_ = {};
  wake_.notify_one();
}

void ViewWorker::get_ready_to_brush(const Version& version, const std::string& target) {
  if (!ready_.source || !is_same_canvas(ready_.source->world(),
                                        World(read_document(version.file, version.files), version.options), target)) {
    const OpenVersion opened = open_version(version);
    opened.world();
    ready_ = {version.number, opened.source, Looks::of(*opened.source->catalog(), images_, ready_.looks)};
  }
}

Brushed ViewWorker::dab(const Version& version, const std::string& target, const std::vector<Brush>& brushes,
                        const std::function<void(const FileView&)>& accept) {
  std::vector<std::shared_ptr<Page>> pages;
  bool is_first = false;
  {
    const std::scoped_lock lock(mutex_);
    is_first = std::exchange(brushed_, std::nullopt) != target;
    stroke_until_ = Clock::time_point::max();
    is_interrupted_ = true;
    cancel_.request_stop();
    std::ranges::for_each(pages_, [&](const auto& page) { pages.push_back(page.second); });
  }
  const auto wait_for_pause = [&](std::optional<std::string> brushed) {
    const std::scoped_lock lock(mutex_);
    brushed_ = std::move(brushed);
    stroke_until_ = Clock::now() + kStrokePause;
    wake_.notify_one();
  };
  const std::scoped_lock turn(working_);
  Brushed brushed;
  try {
    if (is_first) {
      get_ready_to_brush(version, target);
    }
    World& world = ready_.source->world();
    world.evaluator().set_stop({});
    brushed = apply_brushes(world, version.files, target, brushes);
    accept(brushed.files);
    ready_.version = version.number + 1;
    // What cannot be shown now is told of when the exact world is made.
    problems_in([&] {
      with_threads(version.options.evaluation.threads, [&] {
        const Retouch retouch(world, brushed);
        std::ranges::for_each(pages, [&](const auto& page) { page->cells.retouch(retouch, ready_); });
      });
    });
  } catch (...) {
    wait_for_pause(std::nullopt);
    throw;
  }
  wait_for_pause(target);
  return brushed;
}

void ViewWorker::add_page(const std::string& id, std::shared_ptr<Outbox> outbox) {
  const std::scoped_lock lock(mutex_);
  pages_[id] = std::make_shared<Page>(std::move(outbox), images_);
  wake_.notify_one();
}

void ViewWorker::remove_page(const std::string& id) {
  const std::scoped_lock lock(mutex_);
  pages_.erase(id);
}

void ViewWorker::set_view(const std::string& id, View view) {
  const std::scoped_lock lock(mutex_);
  const auto page = pages_.find(id);
  if (page == pages_.end()) {
    throw Error("that page has no stream; open one first");
  }
  page->second->next_view = std::move(view);
  wake_.notify_one();
}

std::vector<std::shared_ptr<ViewWorker::Page>> ViewWorker::pages_with_work() {
  std::vector<std::shared_ptr<Page>> found;
  for (const auto& [id, page] : pages_) {
    if (page->next_view) {
      page->view = *std::exchange(page->next_view, std::nullopt);
      page->version = 0;
    }
    if ((page->version != version_.number || page->has_work()) && version_.number > 0 && !page->outbox->is_full()) {
      found.push_back(page);
    }
  }
  return found;
}

void ViewWorker::run(const std::stop_token& stop) {
  // Or the page could not take in the first cell while the next are being made.
  give_way_to_others();
  while (!stop.stop_requested()) {
    // In the order in which a dab takes them.
    std::unique_lock turn(working_);
    std::unique_lock lock(mutex_);
    if (const Clock::time_point until = stroke_until_; Clock::now() < until) {
      turn.unlock();
      wake_.wait_for(lock, stop, std::min<Clock::duration>(until - Clock::now(), kStrokePause),
                     [&] { return stroke_until_ < until; });
      continue;
    }
    const bool is_new = std::exchange(is_interrupted_, false) || next_.has_value();
    if (is_new) {
      version_ = std::exchange(next_, std::nullopt).value_or(version_);
      std::ranges::for_each(pages_, [](const auto& page) { page.second->version = 0; });
      cancel_ = {};
      version_.options.evaluation.stop = cancel_.get_token();
      grace_ = Clock::now() + kGrace;
    }
    const std::vector<std::shared_ptr<Page>> pages = pages_with_work();
    is_busy_ = is_new || !pages.empty();
    if (!is_busy_) {
      turn.unlock();
      const auto is_waiting = [](const auto& page) { return page.second->outbox->is_full(); };
      const auto has_work = [&] { return next_ || is_interrupted_ || !pages_with_work().empty(); };
      std::ranges::any_of(pages_, is_waiting) ? wake_.wait_for(lock, stop, kRetryFullEvery, has_work)
                                              : wake_.wait(lock, stop, has_work);
      continue;
    }
    lock.unlock();
    try {
      if (is_new) {
        open(version_);
      }
      std::ranges::for_each(pages, [&](const auto& page) { serve(*page); });
    } catch (const Cancelled&) {  // NOLINT(bugprone-empty-catch): a later version is waiting.
    }
    lock.lock();
    grace_ = {};
  }
}

void ViewWorker::open(const Version& version) {
  opened_ = open_version(version);
  const auto was_shown = [&](const std::string& node) { return producers_.contains(node); };
  if (!opened_.source || std::ranges::any_of(opened_.left_out, was_shown)) {
    // The last good world goes on being made as the view moves, so the token that ended it must not hold.
    if (shown_.source) {
      shown_.source->world().evaluator().set_stop(version.options.evaluation.stop);
    }
    return;
  }
  const std::vector<Diagnostic> problems = problems_in([&] {
    shown_ = {version.number, opened_.source, Looks::of(*opened_.source->catalog(), images_, shown_.looks)};
    producers_.clear();
    for (const Slot slot : opened_.world().products()) {
      producers_.insert(outermost_node(opened_.world().plan().steps[slot.step].node));
    }
  });
  std::ranges::copy(problems, std::back_inserter(opened_.problems));
}

void ViewWorker::serve(Page& page) {
  const bool is_first = page.version != version_.number;
  if (is_first) {
    page.version = version_.number;
    page.is_inspected = false;
    page.problems.clear();
    page.cells.aim(page.view, shown_);
  }
  // What is inspected is what the user is looking at, so it waits only for the most urgent cell.
  if (!page.cells.is_done()) {
    with_threads(version_.options.evaluation.threads,
                 [&] { page.problems = problems_in([&] { page.cells.advance(version_.options.evaluation.stop); }); });
  }
  if (page.view.has_camera && page.problems.empty()) {
    ready_ = shown_;
  }
  if (!std::exchange(page.is_inspected, true)) {
    if (Frame frame = page.inspection.update(opened_, version_.number, page.view, images_)) {
      page.outbox->send("inspection", std::move(frame));
    }
  }
  if (!page.has_work() || Clock::now() >= page.next_status) {
    send_status(page);
  }
}

void ViewWorker::send_status(Page& page) {
  std::vector<Diagnostic> problems = opened_.problems;
  std::ranges::copy(page.problems, std::back_inserter(problems));
  Json pending = Json::array();
  // A key that fails will fail again when its cell's turn comes, and be told then.
  problems_in([&] { std::ranges::transform(page.cells.pending(), std::back_inserter(pending), cell_json); });
  const bool is_latest = shown_.version == version_.number && page.problems.empty();
  const char* showing = problems.empty() ? "current"
                        : is_latest      ? "without_unfinished"
                        : shown_.source  ? "last_good"
                                         : "nothing";
  page.outbox->send("status", frame_of({{"kind", "status"},
                                        {"version", version_.number},
                                        {"view", page.view.serial},
                                        {"showing", showing},
                                        {"problems", problems_json(problems, version_.file.parent_path())},
                                        {"working", page.has_work()},
                                        {"pending", pending}}));
  page.next_status = Clock::now() + kStatusEvery;
}

}  // namespace croft::server
