#pragma once

#include <map>
#include <optional>

#include "croft/server/view/held_cell.hpp"
#include "croft/stream/cell_source.hpp"
#include "croft/stream/retouch.hpp"

namespace croft::server {

/// The version of the world that pages are shown.
struct Shown {
  std::uint64_t version = 0;
  std::shared_ptr<WorldSource> source;
  std::shared_ptr<const Looks> looks;
};

/// Brings the cells that one page holds up to its view of a world, the most urgent first. It makes only those whose
/// keys have changed, and sends only what then differs.
class PageCells {
 public:
  PageCells(Outbox& outbox, Images& images) : outbox_(outbox), images_(images) {}

  /// Starts again from the most urgent cell.
  void aim(const View& view, const Shown& shown);
  bool is_done() const { return next_ == wanted_.size(); }
  /// Makes and sends a few; the first time, just one. Throws Cancelled, or an Error after which it is done.
  void advance(const std::stop_token& stop);
  /// Sends the cells that it holds and that a dab bears on. `shown` is the world that the dab has repainted. They are
  /// made again, exactly, from the next version that it is aimed at.
  void retouch(const Retouch& retouch, const Shown& shown);
  /// The first few of the cells that are still to be made.
  std::vector<CellName> pending();

 private:
  struct Job {
    WantedCell cell;
    /// Of the budget, by the cells before it.
    std::uint64_t spent = 0;
    std::vector<Chunk> chunks;
  };
  struct Held {
    /// What it was last made by. Only near cells keep their chunks, which a brush then need not make again.
    Job job;
    Signature key;
    std::uint64_t looks = 0;
    /// The instances that can be seen from there, and how many of them it has.
    std::uint64_t count = 0, allowed = 0;
    HeldCell sent;
  };

  void show(const Shown& shown);
  const Signature& key_of(const CellName& cell);
  std::uint64_t allowance(std::uint64_t count, std::uint64_t spent) const;
  bool needs_making(const WantedCell& cell, std::uint64_t spent);
  std::vector<Job> next_jobs();
  void make(std::vector<Job>& jobs, const std::stop_token& stop) const;
  void send(Held& held, Job job, const Signature& key, const Region& changed = kEverywhere) const;
  void drop(const std::vector<CellName>& cells);

  Outbox& outbox_;
  Images& images_;
  Shown shown_;
  std::uint64_t budget_ = 0;
  std::vector<WantedCell> wanted_;
  std::map<CellName, Held> held_;
  /// In the version that is shown.
  std::map<CellName, Signature> keys_;
  std::size_t next_ = 0, batch_ = 1;
  std::uint64_t spent_ = 0;
  /// If so, the later cells were judged by a wrong sum, and are gone through again.
  bool counts_changed_ = false;
};

}  // namespace croft::server
