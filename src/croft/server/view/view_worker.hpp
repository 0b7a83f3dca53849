#pragma once

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <thread>

#include "croft/server/version.hpp"
#include "croft/server/view/inspection.hpp"
#include "croft/server/view/page_cells.hpp"

namespace croft::server {

/// On a thread of its own, keeps each page's view up to the latest version. Its members may be called on any threads.
class ViewWorker {
 public:
  explicit ViewWorker(Images& images);
  ~ViewWorker();
  ViewWorker(const ViewWorker&) = delete;
  ViewWorker& operator=(const ViewWorker&) = delete;

  /// `is_dab` if it differs from the one before only by a `dab`. Work on the version before is cancelled; but a drag
  /// would then show nothing, so it is first given a moment to finish the most urgent cell.
  void set_version(Version version, bool is_dab);
  /// To be called several times a second, to end that moment.
  void cancel_overdue_work();

  /// Makes a dab on `version`, on the caller's thread, and sends what it changes. It works on the last world that was
  /// ready, so it waits for no whole-area node. The exact world is made from the next version that is set, once the
  /// dabs pause. Throws an Error if the brush is refused.
  /// `accept` is given the new files before any page sees them, and may throw.
  Brushed dab(const Version& version, const std::string& target, const std::vector<Brush>& brushes,
              const std::function<void(const FileView&)>& accept);
  /// Ends that wait for a pause.
  void end_stroke();

  void add_page(const std::string& id, std::shared_ptr<Outbox> outbox);
  void remove_page(const std::string& id);
  /// Throws an Error if there is no such page.
  void set_view(const std::string& id, View view);

  bool is_busy() const { return is_busy_; }

 private:
  using Clock = std::chrono::steady_clock;

  struct Page {
    Page(std::shared_ptr<Outbox> its_outbox, Images& images) : outbox(std::move(its_outbox)), cells(*outbox, images) {}

    std::shared_ptr<Outbox> outbox;
    /// Under the mutex. All else is the worker's alone.
    std::optional<View> next_view;
    View view;
    PageCells cells;
    Inspection inspection;
    /// The version that its cells are aimed at, and whether its inspection is too.
    std::uint64_t version = 0;
    bool is_inspected = false;
    std::vector<Diagnostic> problems;
    Clock::time_point next_status;

    bool has_work() const { return !cells.is_done() || !is_inspected; }
  };

  void run(const std::stop_token& stop);
  std::vector<std::shared_ptr<Page>> pages_with_work();
  void open(const Version& version);
  void serve(Page& page);
  void get_ready_to_brush(const Version& version, const std::string& target);
  void send_status(Page& page);

  Images& images_;

  std::mutex mutex_;
  std::condition_variable_any wake_;
  std::map<std::string, std::shared_ptr<Page>> pages_;
  std::optional<Version> next_;
  std::stop_source cancel_;
  /// Until then, work on the version that was opened last is not cancelled.
  Clock::time_point grace_;
  std::atomic<bool> is_busy_ = true;

  Clock::time_point stroke_until_;
  /// What the last dab was on, unless anything else has changed since.
  std::optional<std::string> brushed_;
  /// Whether `version_` must be opened again, as a dab has cancelled it.
  bool is_interrupted_ = false;

  /// Held by whoever uses the worlds below, or the pages' cells.
  std::mutex working_;
  Version version_;
  OpenVersion opened_;
  Shown shown_;
  /// The last that was shown and has given a cell, and so has its whole-area results.
  Shown ready_;
  /// The nodes of the world's graph that add something to what is shown.
  std::set<std::string> producers_;
  std::jthread thread_;
};

}  // namespace croft::server
