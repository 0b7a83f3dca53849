#include "croft/algorithms/layout/conveyors.hpp"

#include <algorithm>
#include <limits>
#include <optional>
#include <queue>
#include <utility>

namespace croft {
namespace {

// For each side on which a cell has a wall, the hub or another line beside it.
constexpr int kCostOfCrowding = 3;
// A branch that is shorter than this would look like a slip.
constexpr std::size_t kShortestBranch = 3;

struct Stride {
  GridCell cell;
  int heading = 0;
};

class LineLayer {
 public:
  explicit LineLayer(const ConveyorTask& task) : task_(task), pieces_at_(task.floor.window()) {}

  Conveyors lay_all() {
    std::vector<Stride> places = places_on_wall();
    result_.places = places.size();
    Vec2 pull;
    const auto pull_of = [&](const Stride& place) { return task_.law.pull(task_.floor.middle(place.cell)); };
    while (std::cmp_less(result_.lines.size(), task_.count) && !places.empty()) {
      const std::size_t laid = result_.lines.size();
      const bool answers = laid % 2 == 1 || (laid > 0 && std::cmp_equal(laid + 1, task_.count));
      const auto left_by = [&](const Stride& place) { return length(pull + pull_of(place)); };
      const auto chosen = answers ? std::ranges::min_element(places, {}, left_by) : places.begin();
      const Stride start = *chosen;
      places.erase(chosen);
      if (!lay(start, std::cmp_less(laid, std::max(task_.main, 1)))) {
        ++result_.cut_off;
        continue;
      }
      pull = pull + pull_of(start);
      std::erase_if(places, [&](const Stride& place) {
        return length(task_.floor.middle(place.cell) - task_.floor.middle(start.cell)) < task_.spacing;
      });
    }
    return std::move(result_);
  }

 private:
  // In a random order. The wall is straight for a cell to either side, and has the open air behind it.
  std::vector<Stride> places_on_wall() const {
    CellMap air(task_.floor.window().grown(1));
    std::ranges::for_each(cells_in(air.window()),
                          [&](GridCell cell) { air.set(cell, task_.floor[cell] == 0 ? 1 : 0); });
    const std::vector<GridCell> outside = air.patches()[0];
    std::ranges::for_each(outside, [&](GridCell cell) { air.set(cell, 2); });
    std::vector<Stride> places;
    for (const GridCell cell : cells_in(task_.floor.window())) {
      for (int heading = 0; heading < kHeadings && task_.open[cell] != 0; ++heading) {
        const auto is_at_wall = [&](GridCell one) {
          return task_.floor[one] != 0 && air[beside(one, heading + 2)] == 2;
        };
        if (is_at_wall(cell) && is_at_wall(beside(cell, heading + 1)) && is_at_wall(beside(cell, heading + 3))) {
          places.push_back({cell, heading});
        }
      }
    }
    std::ranges::sort(places, {}, [&](const Stride& place) {
      return task_.random.bits(hash_square(place.heading, place.cell.i, place.cell.j));
    });
    return places;
  }

  bool is_free(GridCell cell) const { return task_.open[cell] != 0 && task_.hub[cell] == 0 && pieces_at_[cell] == 0; }
  Conveyors::Piece* piece_at(GridCell cell) {
    return pieces_at_[cell] != 0 ? &result_.pieces[pieces_at_[cell] - 1] : nullptr;
  }

  // A straight piece between two others, entered from its side.
  bool can_join(GridCell cell, int heading) {
    const auto is_straight = [](const Conveyors::Piece* piece) { return piece != nullptr && piece->from_side == 0; };
    const Conveyors::Piece* piece = piece_at(cell);
    return is_straight(piece) && (piece->heading + heading) % 2 == 1 &&
           is_straight(piece_at(beside(cell, piece->heading))) &&
           is_straight(piece_at(beside(cell, piece->heading + 2)));
  }

  std::size_t state_of(const Stride& stride) const {
    return kHeadings * task_.floor.index(stride.cell) + stride.heading;
  }

  // By Dijkstra's method. Each stride is a cell and the way that it was entered; the last is into the hub or a line.
  std::vector<Stride> route(const Stride& start, bool is_main) {
    struct Reached {
      std::int64_t cost = std::numeric_limits<std::int64_t>::max();
      Stride stride, from;
    };
    std::vector<Reached> reached(kHeadings * task_.floor.window().size());
    std::priority_queue<std::pair<std::int64_t, std::size_t>, std::vector<std::pair<std::int64_t, std::size_t>>,
                        std::greater<>>
        waiting;
    reached[state_of(start)] = {0, start, start};
    for (waiting.emplace(0, state_of(start)); !waiting.empty();) {
      const auto [cost, state] = waiting.top();
      waiting.pop();
      const Stride here = reached[state].stride;
      if (cost > reached[state].cost) {
        continue;
      }
      if (!is_free(here.cell)) {
        std::vector<Stride> strides{here};
        while (strides.back().cell != start.cell) {
          strides.push_back(reached[state_of(strides.back())].from);
        }
        return {strides.rbegin(), strides.rend()};
      }
      for (const int turn : {0, 1, 3}) {
        const Stride next{beside(here.cell, here.heading + turn), (here.heading + turn) & 3};
        const bool ends = is_main ? task_.hub[next.cell] != 0 : can_join(next.cell, next.heading);
        if ((!ends && !is_free(next.cell)) || (turn != 0 && here.cell == start.cell) || next.cell == start.cell) {
          continue;
        }
        std::int64_t total = cost + 1 + (turn != 0 ? task_.bend : 0);
        for (const int side : {1, 3}) {
          const GridCell other = beside(next.cell, next.heading + side);
          total += (ends ? is_main && task_.hub[other] == 0 : !is_free(other)) ? kCostOfCrowding : 0;
        }
        if (total < reached[state_of(next)].cost) {
          reached[state_of(next)] = {total, next, here};
          waiting.emplace(total, state_of(next));
        }
      }
    }
    return {};
  }

  bool lay(const Stride& start, bool is_main) {
    const std::vector<Stride> strides = is_free(start.cell) ? route(start, is_main) : std::vector<Stride>();
    std::vector<GridCell> cells(strides.size());
    std::ranges::transform(strides, cells.begin(), &Stride::cell);
    std::ranges::sort(cells);
    if (strides.size() <= (is_main ? 1 : kShortestBranch) || std::ranges::adjacent_find(cells) != cells.end()) {
      return false;
    }
    const auto side_of = [](int entering, int leaving) {
      return entering == leaving ? 0 : ((entering + 1) & 3) == leaving ? 1 : -1;
    };
    for (std::size_t at = 0; at + 1 < strides.size(); ++at) {
      const int side = side_of(strides[at].heading, strides[at + 1].heading);
      result_.pieces.push_back(
          {strides[at].cell, static_cast<int>(result_.lines.size()), strides[at + 1].heading, side == 0, side});
      pieces_at_.set(strides[at].cell, static_cast<int>(result_.pieces.size()));
    }
    if (Conveyors::Piece* joined = piece_at(strides.back().cell)) {
      joined->from_side = side_of(strides.back().heading, joined->heading);
    }
    result_.lines.push_back({start.cell, start.heading, is_main});
    return true;
  }

  const ConveyorTask& task_;
  /// Numbers in the result's pieces, from 1.
  CellMap pieces_at_;
  Conveyors result_;
};

}  // namespace

Conveyors lay_conveyors(const ConveyorTask& task) { return LineLayer(task).lay_all(); }

}  // namespace croft
