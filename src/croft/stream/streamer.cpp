#include "croft/stream/streamer.hpp"

#include <algorithm>

#include "croft/core/float_mode.hpp"
#include "croft/stream/changed_cells.hpp"

namespace croft {
namespace {

constexpr std::chrono::milliseconds kLookEvery{100};
constexpr double kUsualRadiusInCells = 3;
constexpr double kMostStreamedCells = 1e6;

// Runs `slow` without the lock. Returns the message of what it threw, which is empty if it was cancelled.
std::optional<std::string> attempt_unlocked(std::unique_lock<std::mutex>& lock, const std::function<void()>& slow) {
  std::optional<std::string> problem;
  lock.unlock();
  try {
    slow();
  } catch (const Cancelled&) {
    problem = "";
  } catch (const std::exception& error) {
    problem = error.what();
  }
  lock.lock();
  return problem;
}

StreamEvent failure(std::string message, CellName cell = {0}) {
  return {StreamEvent::Kind::failed, {cell}, nullptr, std::move(message)};
}

bool holds(const Window& grid, const CellName& cell) {
  return grid.spacing == cell.size && grid.contains(cell.window());
}

}  // namespace

Streamer::Streamer(std::shared_ptr<CellSource> source, Options options)
    : options_(std::move(options)), source_(std::move(source)), grids_(source_->grids()) {
  if (options_.own_thread) {
    thread_ = std::jthread([this](const std::stop_token& stop) { run(stop); });
  }
}

Streamer::~Streamer() {
  thread_.request_stop();
  const Lock lock(mutex_);
  cancel_.request_stop();
}

Metres Streamer::radius_of(Metres cell_size) const {
  const auto given = radii_.find(radii_.contains(cell_size) ? cell_size : 0);
  return given != radii_.end() ? given->second : kUsualRadiusInCells * cell_size;
}

Metres Streamer::distance_to(const CellName& cell) const {
  const Region region = cell.region();
  Metres nearest = kInfinity;
  for (const Vec2 viewer : viewers_) {
    nearest = std::min(nearest, length(viewer - Vec2{std::clamp(viewer.x, region.west, region.east),
                                                     std::clamp(viewer.y, region.south, region.north)}));
  }
  return nearest;
}

bool Streamer::is_kept(const CellName& cell) const {
  return distance_to(cell) <= radius_of(cell.size) + cell.size / 8 &&
         std::ranges::any_of(grids_, [&](const Window& grid) { return holds(grid, cell); });
}

void Streamer::changed() {
  if (!making_.empty() &&
      (next_ || std::ranges::none_of(making_, [&](const CellName& cell) { return is_kept(cell); }))) {
    cancel_.request_stop();
  }
  wake_.notify_all();
}

void Streamer::set_viewers(std::vector<Vec2> viewers) {
  const Lock lock(mutex_);
  viewers_moved_ |= viewers != viewers_;
  viewers_ = std::move(viewers);
  changed();
}

void Streamer::set_radius(Metres cell_size, Metres radius) {
  const Lock lock(mutex_);
  radii_[cell_size] = radius;
  viewers_moved_ = true;
  changed();
}

void Streamer::replace(Open open) {
  const Lock lock(mutex_);
  next_ = std::move(open);
  changed();
}

std::optional<StreamEvent> Streamer::poll() {
  const Lock lock(mutex_);
  if (events_.empty()) {
    return std::nullopt;
  }
  StreamEvent event = std::move(events_.front());
  events_.pop_front();
  return event;
}

void Streamer::send_out(const CellName& cell) {
  // What the caller has not yet taken, it need not hear of.
  const auto last_out = std::ranges::find_if(events_.rbegin(), events_.rend(), [&](const StreamEvent& event) {
    return event.cell.name == cell && event.kind == StreamEvent::Kind::out;
  });
  bool is_known = true;
  events_.erase(std::remove_if(last_out.base(), events_.end(),
                               [&](const StreamEvent& event) {
                                 is_known &= event.cell.name != cell || event.kind != StreamEvent::Kind::in;
                                 return event.cell.name == cell;
                               }),
                events_.end());
  if (is_known) {
    events_.push_back({StreamEvent::Kind::out, {cell}});
  }
}

void Streamer::enqueue(const CellName& cell) { queue_.emplace_back(distance_to(cell), cell); }

void Streamer::plan() {
  viewers_moved_ = false;
  queue_.clear();
  seen_.clear();
  std::erase_if(held_, [&](const auto& entry) {
    const bool stays = is_kept(entry.first);
    if (stays && entry.second.state == State::outdated) {
      enqueue(entry.first);
    } else if (!stays && entry.second.is_in) {
      send_out(entry.first);
    }
    return !stays;
  });
  for (const Window& grid : grids_) {
    const Metres radius = radius_of(grid.spacing);
    for (const Vec2 viewer : viewers_) {
      const Region seen =
          overlap(Region{viewer.x, viewer.y, viewer.x, viewer.y}.grown(radius + grid.spacing / 4), grid.region());
      if (seen.area() > kMostStreamedCells * grid.spacing * grid.spacing) {
        events_.push_back(failure("a radius takes in more than a million cells; give a smaller one"));
        continue;
      }
      const Window near = seen.empty() ? Window() : overlap(Window::squares(seen, grid.spacing), grid);
      seen_.push_back(near);
      for (CellName cell{grid.spacing, near.west, near.south}; cell.x < near.east; ++cell.x) {
        for (cell.y = near.south; cell.y < near.north; ++cell.y) {
          if (!held_.contains(cell) && distance_to(cell) <= radius) {
            enqueue(cell);
          }
        }
      }
    }
  }
  std::ranges::sort(queue_, std::greater<>());
  queue_.erase(std::ranges::unique(queue_).begin(), queue_.end());
}

void Streamer::look_for_newer(Lock& lock) {
  std::shared_ptr<CellSource> newer;
  if (std::optional<std::string> problem = attempt_unlocked(lock, [&] { newer = options_.newer(); })) {
    events_.push_back(failure(std::move(*problem)));
  } else if (newer && !next_) {
    next_ = [newer] { return newer; };
  }
  next_look_ = Clock::now() + kLookEvery;
}

void Streamer::switch_source(Lock& lock) {
  const Open open = std::exchange(next_, nullptr);
  if (viewers_moved_) {
    plan();
  }
  const std::vector<Window> blocks = held_.empty() ? std::vector<Window>() : seen_;
  std::vector<CellName> outdated;
  std::vector<Window> grids;
  std::optional<std::string> problem = attempt_unlocked(lock, [&] {
    std::shared_ptr<CellSource> source = open();
    grids = source->grids();
    for (const Window& block : blocks) {
      if (std::ranges::count(grids, block.spacing, &Window::spacing) > 0) {
        find_changed_cells(*source_, *source, block, outdated);
      }
    }
    source_ = std::move(source);
  });
  if (problem) {
    events_.push_back(failure(std::move(*problem)));
    return;
  }
  viewers_moved_ |= grids != grids_;
  grids_ = std::move(grids);
  events_.push_back({StreamEvent::Kind::reloaded, {{0}}, source_->catalog()});
  std::ranges::copy(std::exchange(failed_, {}), std::back_inserter(outdated));
  for (const CellName& cell : outdated) {
    if (const auto held = held_.find(cell); held != held_.end() && held->second.state != State::outdated) {
      held->second.state = State::outdated;
      enqueue(cell);
    }
  }
  std::ranges::sort(queue_, std::greater<>());
}

void Streamer::make_nearest(Lock& lock) {
  for (; !queue_.empty() && making_.size() < options_.batch; queue_.pop_back()) {
    making_.push_back(queue_.back().second);
  }
  cancel_ = {};
  std::vector<Cell> made;
  const std::vector<CellName> names = making_;
  const std::optional<std::string> problem =
      attempt_unlocked(lock, [&, stop = cancel_.get_token()] { made = source_->make(names, stop); });
  making_.clear();
  for (Cell& cell : made) {
    if (is_kept(cell.name)) {
      const bool was_in = std::exchange(held_[cell.name], {State::current, true}).is_in;
      events_.push_back(
          {was_in ? StreamEvent::Kind::replaced : StreamEvent::Kind::in, std::move(cell), source_->catalog()});
    }
  }
  for (const CellName& cell : problem ? std::span(names) : std::span<const CellName>()) {
    if (problem->empty()) {
      viewers_moved_ = true;
    } else {
      held_[cell].state = State::failed;
      failed_.push_back(cell);
      events_.push_back(failure(*problem, cell));
    }
  }
}

void Streamer::step(Lock& lock) {
  busy_ = true;
  if (options_.newer && Clock::now() >= next_look_) {
    look_for_newer(lock);
  }
  if (next_) {
    switch_source(lock);
  }
  if (viewers_moved_) {
    plan();
  }
  if (!queue_.empty() && !next_) {
    make_nearest(lock);
  }
  busy_ = false;
  wake_.notify_all();
}

void Streamer::run(const std::stop_token& stop) {
  const StandardFloatMode mode;
  Lock lock(mutex_);
  while (!stop.stop_requested()) {
    step(lock);
    wake_.wait_for(lock, stop, kLookEvery, [&] { return has_work(); });
  }
}

bool Streamer::work(std::chrono::duration<double> time) {
  const StandardFloatMode mode;
  const auto end =
      Clock::now() + std::chrono::duration_cast<Clock::duration>(std::min(time, std::chrono::duration<double>(1e6)));
  if (options_.own_thread) {
    Lock lock(mutex_);
    return !wake_.wait_until(lock, end, [&] { return !busy_ && !has_work(); });
  }
  const Lock only_worker(working_);
  Lock lock(mutex_);
  for (bool first = true; first || (has_work() && Clock::now() < end); first = false) {
    step(lock);
  }
  return has_work();
}

}  // namespace croft
