#include "croft/server/view/page_cells.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>

#include "croft/core/parallel.hpp"

namespace croft::server {
namespace {

constexpr std::size_t kMostPendingTold = 128;
constexpr Metres kFurthestKept = 512;
constexpr std::uint64_t kMostInstancesInCell = 8'000'000;

}  // namespace

void PageCells::show(const Shown& shown) {
  if (shown.looks != shown_.looks) {
    outbox_.send("", shown.looks->catalog);
  }
  if (shown.source != shown_.source) {
    keys_.clear();
  }
  shown_ = shown;
}

void PageCells::aim(const View& view, const Shown& shown) {
  if (!shown.source) {
    return;
  }
  show(shown);
  budget_ = view.budget;
  wanted_ = cells_for(view, shown.source->grids(), shown.source->world().settings().cell_size);
  std::set<CellName> kept;
  std::ranges::for_each(wanted_, [&](const WantedCell& cell) { kept.insert(cell.name); });
  std::erase_if(keys_, [&](const auto& entry) { return !kept.contains(entry.first); });
  std::vector<CellName> gone;
  for (const auto& entry : held_) {
    if (!kept.contains(entry.first)) {
      gone.push_back(entry.first);
    }
  }
  drop(gone);
  next_ = 0;
  batch_ = 1;
  spent_ = 0;
  counts_changed_ = false;
}

void PageCells::drop(const std::vector<CellName>& cells) {
  Json list = Json::array();
  for (const CellName& cell : cells) {
    if (held_.erase(cell) > 0) {
      list.push_back(cell_json(cell));
    }
  }
  if (!list.empty()) {
    outbox_.send("", frame_of({{"kind", "drop"}, {"cells", list}}));
  }
}

const Signature& PageCells::key_of(const CellName& cell) {
  const auto known = keys_.find(cell);
  return known != keys_.end() ? known->second : keys_.emplace(cell, shown_.source->key(cell.window())).first->second;
}

// A cell that is too full by itself is thinned, so that there is something to see where one looks.
std::uint64_t PageCells::allowance(std::uint64_t count, std::uint64_t spent) const {
  return spent + count <= budget_ ? count : spent <= budget_ / 2 ? budget_ / 2 : 0;
}

bool PageCells::needs_making(const WantedCell& cell, std::uint64_t spent) {
  const auto held = held_.find(cell.name);
  return held == held_.end() || held->second.job.cell.range != cell.range || held->second.looks != shown_.looks->hash ||
         held->second.allowed != allowance(held->second.count, spent) || held->second.key != key_of(cell.name);
}

std::vector<PageCells::Job> PageCells::next_jobs() {
  std::vector<Job> jobs;
  std::vector<CellName> unaffordable;
  for (; next_ < wanted_.size() && jobs.size() < batch_; ++next_) {
    const WantedCell& cell = wanted_[next_];
    if (cell.is_fine && spent_ > budget_) {
      unaffordable.push_back(cell.name);
      continue;
    }
    if (needs_making(cell, spent_)) {
      jobs.push_back({cell, spent_});
    }
    spent_ += held_.contains(cell.name) ? held_[cell.name].count : 0;
  }
  drop(unaffordable);
  return jobs;
}

void PageCells::make(std::vector<Job>& jobs, const std::stop_token& stop) const {
  std::vector<CellName> names(jobs.size());
  std::ranges::transform(jobs, names.begin(), [](const Job& job) { return job.cell.name; });
  std::vector<std::uint64_t> counts(jobs.size());
  shown_.source->make_chunks(names, stop, [&](const Chunk& chunk) -> InOrder {
    return [&, chunk] {
      const std::size_t index = std::ranges::find(names, chunk.cell) - names.begin();
      jobs[index].chunks.push_back(chunk);
      counts[index] += chunk.totals.instances;
      if (counts[index] > kMostInstancesInCell) {
        throw Error(
            fmt::format("a cell of {} m holds over {} million instances, which is too many to show; lower a "
                        "density, or give the densest spawn a smaller cell_size",
                        chunk.cell.size, kMostInstancesInCell / 1'000'000));
      }
    };
  });
}

void PageCells::send(Held& held, Job job, const Signature& key, const Region& changed) const {
  const Sending to{outbox_, images_, *shown_.looks, shown_.version};
  const Things things(job.chunks, job.cell.range, to.looks);
  held.key = key;
  held.looks = to.looks.hash;
  held.count = things.count();
  held.allowed = allowance(held.count, job.spent);
  held.sent.send_ground(to, job.cell, job.chunks, changed);
  held.sent.send_things(to, job.cell, things, held.allowed);
  held.sent.send_meshes(to, job.cell, job.chunks);
  const bool is_near = held.allowed == held.count && job.cell.range <= kFurthestKept && job.spent < budget_;
  if (!is_near && key != Signature()) {
    job.chunks.clear();
  }
  held.job = std::move(job);
}

void PageCells::retouch(const Retouch& retouch, const Shown& shown) {
  show(shown);
  next_ = wanted_.size();
  std::vector<Job> lacking;
  std::vector<Held*> kept;
  for (auto& [name, held] : held_) {
    if (retouch.bears_on(name)) {
      held.job.chunks.empty() ? lacking.push_back(held.job) : kept.push_back(&held);
    }
  }
  parallel_for(kept.size(), [&](std::size_t index) {
    retouch.apply(kept[index]->job.chunks);
    send(*kept[index], kept[index]->job, {}, retouch.changed_ground());
  });
  if (!lacking.empty()) {
    make(lacking, {});
  }
  std::ranges::for_each(lacking, [&](Job& job) { send(held_[job.cell.name], job, {}); });
}

void PageCells::advance(const std::stop_token& stop) {
  try {
    std::vector<Job> jobs = next_jobs();
    if (!jobs.empty()) {
      make(jobs, stop);
    }
    // Unsigned sums wrap, so a fall in a count works too.
    std::uint64_t gained = 0;
    for (Job& job : jobs) {
      const std::uint64_t before = held_[job.cell.name].count;
      job.spent += gained;
      send(held_[job.cell.name], job, key_of(job.cell.name));
      gained += held_[job.cell.name].count - before;
      counts_changed_ |= held_[job.cell.name].count != before;
    }
    spent_ += gained;
  } catch (...) {
    next_ = wanted_.size();
    throw;
  }
  batch_ = std::min(2 * batch_, 2 * static_cast<std::size_t>(available_threads()));
  if (is_done() && std::exchange(counts_changed_, false)) {
    next_ = 0;
    spent_ = 0;
  }
}

std::vector<CellName> PageCells::pending() {
  std::vector<CellName> cells;
  for (std::size_t index = next_; index < wanted_.size() && cells.size() < kMostPendingTold; ++index) {
    const WantedCell& cell = wanted_[index];
    const auto held = held_.find(cell.name);
    if (held == held_.end() ? !cell.is_fine : held->second.key != key_of(cell.name)) {
      cells.push_back(cell.name);
    }
  }
  return cells;
}

}  // namespace croft::server
