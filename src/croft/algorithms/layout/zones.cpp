#include "croft/algorithms/layout/zones.hpp"

#include <algorithm>
#include <optional>
#include <utility>

namespace croft {
namespace {

// The smallest window that holds all that a part does.
Window trimmed_to(const CellCounts& counts, Window part) {
  const std::size_t all = counts.in(part);
  for (const auto& [edge, step] : {std::pair(&part.west, 1), {&part.east, -1}, {&part.south, 1}, {&part.north, -1}}) {
    do {
      *edge += step;
    } while (all > 0 && counts.in(part) == all);
    *edge -= step;
  }
  return all > 0 ? part : Window{part.spacing};
}

// Each cut is the one that leaves the least waste in the two halves; of those, the most even.
void split_into_rectangles(const CellCounts& counts, const Window& whole, const ZoneTask& task,
                           std::vector<Window>& found) {
  const Window part = trimmed_to(counts, whole);
  if (std::min(part.width(), part.height()) < task.shortest) {
    return;
  }
  const bool is_full = counts.in(part) == part.size();
  if (is_full && std::max(part.width(), part.height()) <= task.longest) {
    found.push_back(part);
    return;
  }
  std::optional<std::pair<std::size_t, std::size_t>> least;
  std::array<Window, 2> halves;
  for (const bool upright : {true, false}) {
    const std::int64_t side = upright ? part.width() : part.height();
    for (std::int64_t cut = 1; cut < side && (!is_full || side > task.longest); ++cut) {
      std::array tried{part, part};
      (upright ? tried[0].east : tried[0].north) = (upright ? part.west : part.south) + cut;
      // A full rectangle that is only too large gets a lane down its middle.
      (upright ? tried[1].west : tried[1].south) += cut + (is_full ? 1 : 0);
      const auto [fewer, more] =
          std::minmax({trimmed_to(counts, tried[0]).size(), trimmed_to(counts, tried[1]).size()});
      if (const std::pair cost(is_full ? 0 : fewer + more, more - fewer); !least || cost < *least) {
        least = cost;
        halves = tried;
      }
    }
  }
  std::ranges::for_each(halves, [&](const Window& half) { split_into_rectangles(counts, half, task, found); });
}

// Each region's largest, then each one's second, and so on.
std::vector<Window> rectangles_in_turn(const ZoneTask& task) {
  const CellCounts empty(task.empty);
  std::vector<std::pair<std::size_t, Window>> ranked;
  for (const std::vector<GridCell>& region : task.empty.patches()) {
    CellMap shrunk(window_around(region, task.empty.window().spacing));
    for (const GridCell cell : region) {
      const Window around = window_around({&cell, 1}, shrunk.window().spacing).grown(task.margin);
      shrunk.set(cell, empty.in(around) == around.size() ? 1 : 0);
    }
    std::vector<Window> found;
    split_into_rectangles(CellCounts(shrunk), shrunk.window(), task, found);
    std::ranges::stable_sort(found, std::greater<>(), &Window::size);
    for (std::size_t rank = 0; rank < found.size(); ++rank) {
      ranked.emplace_back(rank, found[rank]);
    }
  }
  std::ranges::stable_sort(ranked, [](const auto& a, const auto& b) {
    return a.first != b.first ? a.first < b.first : a.second.size() > b.second.size();
  });
  std::vector<Window> rectangles(ranked.size());
  std::ranges::transform(ranked, rectangles.begin(), [](const auto& entry) { return entry.second; });
  return rectangles;
}

// The most of it that keeps a cell away from a zone that has been taken.
Window clear_of(const Window& rectangle, const Window& taken) {
  const Window near = taken.grown(1);
  if (overlap(rectangle, near).empty()) {
    return rectangle;
  }
  std::array parts{rectangle, rectangle, rectangle, rectangle};
  parts[0].east = near.west;
  parts[1].west = near.east;
  parts[2].north = near.south;
  parts[3].south = near.north;
  return std::ranges::max(parts, {}, &Window::size);
}

class AisleMaker {
 public:
  AisleMaker(const ZoneTask& task, std::span<const Window> zones)
      : ways_(task.ways), open_(task.empty), joined_(open_.window()) {
    std::ranges::for_each(zones, [&](const Window& zone) { open_.fill(zone, 0); });
  }

  // The shortest way from any of those cells to what has been joined. Returns the cell that it starts at.
  std::optional<GridCell> join(std::span<const GridCell> starts) {
    CellMap came_by(open_.window());
    std::vector<GridCell> waiting(starts.begin(), starts.end());
    std::ranges::for_each(starts, [&](GridCell cell) { came_by.set(cell, kHeadings + 1); });
    for (std::size_t next = 0; next < waiting.size(); ++next) {
      GridCell cell = waiting[next];
      if (joined_[cell] != 0 || std::exchange(is_first_, false)) {
        for (keep(cell); came_by[cell] <= kHeadings; keep(cell)) {
          cell = beside(cell, came_by[cell] + 1);
        }
        return cell;
      }
      // Straight on first, so that an aisle has few bends.
      for (int turn = 0; turn < kHeadings; ++turn) {
        const int heading = (came_by[cell] - 1 + turn) & 3;
        if (const GridCell other = beside(cell, heading);
            came_by[other] == 0 && (open_[other] != 0 || ways_[other] != 0)) {
          came_by.set(waiting.emplace_back(other), heading + 1);
        }
      }
    }
    return std::nullopt;
  }

  void join_ways() {
    for (const std::vector<GridCell>& way : ways_.patches()) {
      if (join(way)) {
        std::ranges::for_each(way, [&](GridCell cell) { joined_.set(cell, 1); });
      }
    }
  }

  std::vector<GridCell> aisles;

 private:
  void keep(GridCell cell) {
    if (joined_[cell] == 0 && ways_[cell] == 0) {
      aisles.push_back(cell);
    }
    joined_.set(cell, 1);
  }

  const CellMap& ways_;
  CellMap open_, joined_;
  bool is_first_ = true;
};

// Those beside its sides, the middles first.
std::vector<GridCell> cells_beside(const Window& zone) {
  std::vector<GridCell> cells = cells_in(zone.grown(1));
  std::erase_if(cells, [&](GridCell cell) {
    return (zone.west <= cell.i && cell.i < zone.east) == (zone.south <= cell.j && cell.j < zone.north);
  });
  std::ranges::stable_sort(cells, {}, [&](GridCell cell) {
    return std::min(std::abs(2 * cell.i + 1 - zone.west - zone.east),
                    std::abs(2 * cell.j + 1 - zone.south - zone.north));
  });
  return cells;
}

}  // namespace

Zones find_zones(const ZoneTask& task) {
  std::vector<Window> taken;
  double room = task.cover * static_cast<double>(CellCounts(task.empty).in(task.empty.window()));
  for (Window rectangle : rectangles_in_turn(task)) {
    std::ranges::for_each(taken, [&](const Window& other) { rectangle = clear_of(rectangle, other); });
    if (std::min(rectangle.width(), rectangle.height()) >= task.shortest &&
        static_cast<double>(rectangle.size()) <= room) {
      room -= static_cast<double>(taken.emplace_back(rectangle).size());
    }
  }
  Zones result;
  AisleMaker maker(task, taken);
  maker.join_ways();
  for (const Window& zone : taken) {
    if (const std::optional<GridCell> entrance = maker.join(cells_beside(zone))) {
      result.zones.push_back({zone, *entrance});
    }
  }
  result.aisles = std::move(maker.aisles);
  return result;
}

}  // namespace croft
