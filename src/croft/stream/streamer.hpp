#pragma once

#include <chrono>
#include <condition_variable>
#include <deque>
#include <functional>
#include <map>
#include <mutex>
#include <thread>

#include "croft/stream/cell_source.hpp"

namespace croft {

struct StreamEvent {
  enum class Kind {
    in,
    out,
    /// A cell that is in has new content.
    replaced,
    /// The world has changed, and perhaps its catalog. Replaced cells follow.
    reloaded,
    /// A cell, or a new version of the world, could not be made. What is in stays.
    failed,
  };

  Kind kind = Kind::in;
  /// Of an event about the whole world, the size is 0.
  Cell cell;
  std::shared_ptr<const Catalog> catalog;
  std::string error;
};

/// Keeps the cells near to some viewers made, nearest first. Its members may be called on any threads.
class Streamer {
 public:
  using Open = std::function<std::shared_ptr<CellSource>()>;

  struct Options {
    /// How many cells are made at once.
    std::size_t batch = 1;
    /// If not, only `work` makes progress.
    bool own_thread = true;
    /// Asked several times a second for a newer version. It returns null if there is none, and may throw an Error.
    Open newer;
  };

  Streamer(std::shared_ptr<CellSource> source, Options options);
  ~Streamer();
  Streamer(const Streamer&) = delete;
  Streamer& operator=(const Streamer&) = delete;

  void set_viewers(std::vector<Vec2> viewers);
  /// A cell comes in once any of it is within the radius of a viewer, and goes out an eighth of its size further away.
  /// A size of 0 stands for the grids that have no radius of their own, which is otherwise three of their cells.
  void set_radius(Metres cell_size, Metres radius);
  /// Goes on with another version, of which only the cells that differ are made. A later call overtakes this one.
  void replace(Open open);

  /// Works on the caller's thread, and starts nothing new after the time is up. With its own thread, it waits instead.
  /// Returns whether there is more to do.
  bool work(std::chrono::duration<double> time);
  std::optional<StreamEvent> poll();

 private:
  using Clock = std::chrono::steady_clock;
  using Lock = std::unique_lock<std::mutex>;

  enum class State { current, outdated, failed };
  struct Held {
    State state = State::current;
    /// Whether the caller has been given it.
    bool is_in = false;
  };

  void run(const std::stop_token& stop);
  bool has_work() const { return next_ || viewers_moved_ || !queue_.empty(); }
  /// Each of these lets go of the lock while it is slow.
  void step(Lock& lock);
  void look_for_newer(Lock& lock);
  void switch_source(Lock& lock);
  void make_nearest(Lock& lock);

  void plan();
  void enqueue(const CellName& cell);
  void send_out(const CellName& cell);
  void changed();
  Metres radius_of(Metres cell_size) const;
  Metres distance_to(const CellName& cell) const;
  bool is_kept(const CellName& cell) const;

  Options options_;
  /// Held by whoever is using the source.
  std::mutex working_;
  std::shared_ptr<CellSource> source_;

  mutable std::mutex mutex_;
  std::condition_variable_any wake_;
  std::vector<Window> grids_;
  std::vector<Vec2> viewers_;
  std::map<Metres, Metres> radii_;
  bool viewers_moved_ = false;
  Open next_;
  Clock::time_point next_look_;
  std::map<CellName, Held> held_;
  /// A block for each grid and viewer. Together they cover all that is held.
  std::vector<Window> seen_;
  std::vector<CellName> failed_;
  /// The nearest last.
  std::vector<std::pair<Metres, CellName>> queue_;
  std::vector<CellName> making_;
  bool busy_ = false;
  std::stop_source cancel_;
  std::deque<StreamEvent> events_;
  std::jthread thread_;
};

}  // namespace croft
