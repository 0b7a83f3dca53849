#include "croft/algorithms/terrain/drainage.hpp"

#include <bit>
#include <cstring>
#include <numeric>
#include <queue>

#include "croft/algorithms/terrain/rows.hpp"

namespace croft {
namespace {

using Cell = Drainage::Cell;

// Roots are dealt out in this many runs, whatever the threads.
constexpr std::size_t kRuns = 64;

void in_runs(std::size_t count, const std::function<void(std::size_t, std::size_t)>& work) {
  parallel_for(kRuns, [&](std::size_t run) { work(count * run / kRuns, count * (run + 1) / kRuns); });
}

/// Two cells side by side, in different basins.
struct Saddle {
  /// Orders by height, and on level ground at random.
  std::uint64_t rank;
  Cell from, to;

  auto operator<=>(const Saddle&) const = default;
};

std::uint64_t saddle_rank(float height, std::uint64_t chance) {
  const auto bits = std::bit_cast<std::uint32_t>(height);
  return std::uint64_t{bits >> 31 != 0 ? ~bits : bits | 1U << 31} << 32 | chance >> 32;
}

// The saddles by which each basin drains, lowest first from basin 0 outwards: Prim's algorithm.
std::vector<Saddle> spillways(const std::vector<std::vector<Saddle>>& rows, const Buffer<Cell>& basin_of,
                              std::size_t basins) {
  const auto each_way = [&](const auto& see) {
    for (const std::vector<Saddle>& row : rows) {
      for (const Saddle& saddle : row) {
        see(saddle);
        see(Saddle{saddle.rank, saddle.to, saddle.from});
      }
    }
  };
  std::vector<std::size_t> starts(basins + 1);
  each_way([&](const Saddle& saddle) { ++starts[basin_of[saddle.to]]; });
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  Buffer<Saddle> into(starts.back());
  each_way([&](const Saddle& saddle) { into[--starts[basin_of[saddle.to]]] = saddle; });

  std::vector<std::uint64_t> lowest(basins, ~std::uint64_t{0});
  std::vector<char> drained(basins);
  std::priority_queue<Saddle, std::vector<Saddle>, std::greater<>> shore;
  const auto drain = [&](Cell basin) {
    drained[basin] = 1;
    for (std::size_t index = starts[basin]; index < starts[basin + 1]; ++index) {
      if (const Cell other = basin_of[into[index].from]; drained[other] == 0 && into[index].rank < lowest[other]) {
        lowest[other] = into[index].rank;
        shore.push(into[index]);
      }
    }
  };
  std::vector<Saddle> chosen;
  for (drain(0); !shore.empty();) {
    const Saddle saddle = shore.top();
    shore.pop();
    if (drained[basin_of[saddle.from]] == 0) {
      chosen.push_back(saddle);
      drain(basin_of[saddle.from]);
    }
  }
  return chosen;
}

}  // namespace

Drainage::Drainage(const Raster& heights, const DrainageOptions& options)
    : window_(heights.window()), ways_(window_.size()), donors_(window_.size()) {
  const auto up = static_cast<Cell>(window_.width());
  offsets_ = {1, up + 1, up, up - 1, -1, -up - 1, -up, 1 - up, 0, 0};
  choose_ways(heights, options);
  find_donors();
  mouths_ = cells_with(kLeaves);
  const std::vector<Cell> pits = cells_with(kPit);
  if (!options.overflow) {
    mouths_.insert(mouths_.end(), pits.begin(), pits.end());
  } else if (!pits.empty()) {
    overflow(pits, cells_of(heights), options.random);
    find_donors();
  }
}

void Drainage::choose_ways(const Raster& heights, const DrainageOptions& options) {
  const std::int64_t width = window_.width();
  parallel_rows(window_, [&](std::int64_t j) {
    std::uint8_t* ways = &ways_[(j - window_.south) * width];
    std::fill_n(ways, width, kLeaves);
    if (j == window_.south || j == window_.north - 1) {
      return;
    }
    const float* row = heights.row(j).data();
    const Random random{options.random.bits(static_cast<std::uint64_t>(j))};
    for (std::int64_t i = 1; i < width - 1; ++i) {
      const auto drop = [&](int way) { return row[i] - row[i + offsets_[way]]; };
      const int along = drop(0) >= drop(4) ? 0 : 4;
      const int across = drop(2) >= drop(6) ? 2 : 6;
      const int side = drop(along) >= drop(across) ? along : across;
      const int left = side + 1;
      const int right = (side + 7) % 8;
      const int corner = drop(left) >= drop(right) ? left : right;
      // The tangent of the fall line's angle from `side` is the chance of going by the corner.
      const auto chance = static_cast<float>(random.fraction(static_cast<std::uint64_t>(window_.west + i)));
      int way = drop(corner) - drop(side) > chance * drop(side) ? corner : side;
      if (!(drop(way) > 0)) {
        way = kPit;
        for (int other = 1; other < 8; other += 2) {
          way = drop(other) > drop(way) ? other : way;
        }
      }
      ways[i] = row[i] <= options.sea_level ? kLeaves : static_cast<std::uint8_t>(way);
    }
  });
}

void Drainage::find_donors() {
  const auto size = static_cast<std::int64_t>(ways_.size());
  const std::int64_t width = window_.width();
  parallel_rows(window_, [&](std::int64_t j) {
    const std::int64_t first = (j - window_.south) * width;
    std::uint8_t* donors = donors_.data();
    std::fill_n(donors + first, width, 0);
    // A step that wraps round a row lands on the edge, which sends no water.
    for (int way = 0; way < 8; ++way) {
      const std::int64_t offset = offsets_[way];
      const std::int64_t end = std::min(first + width, size - offset);
      const std::uint8_t* ways = ways_.data();
      const int back = (way + 4) % 8;
      std::int64_t cell = std::max(first, -offset);
      // Eight at a time: a byte below 16 that is not 0 carries into bit 4 when 15 is added.
      constexpr std::uint64_t kOnes = 0x0101010101010101;
      for (std::uint64_t theirs = 0, mine = 0; cell + 8 <= end; cell += 8) {
        std::memcpy(&theirs, ways + cell + offset, 8);
        std::memcpy(&mine, donors + cell, 8);
        mine |= (~((theirs ^ kOnes * back) + kOnes * 15) >> 4 & kOnes) << way;
        std::memcpy(donors + cell, &mine, 8);
      }
      for (; cell < end; ++cell) {
        donors[cell] |= ways[cell + offset] == back ? 1 << way : 0;
      }
    }
  });
}

std::vector<Cell> Drainage::cells_with(std::uint8_t way) const {
  std::vector<Cell> cells;
  const std::uint8_t* ways = ways_.data();
  for (const void* found = ways;;) {
    const auto* from = static_cast<const std::uint8_t*>(found);
    from = static_cast<const std::uint8_t*>(std::memchr(from, way, ways_.end() - from));
    if (from == nullptr) {
      return cells;
    }
    cells.push_back(static_cast<Cell>(from - ways));
    found = from + 1;
  }
}

void Drainage::add_upstream(Cell root, std::vector<Cell>& cells) const {
  cells.push_back(root);
  for (std::size_t next = cells.size() - 1; next < cells.size(); ++next) {
    const Cell cell = cells[next];
    for (unsigned donors = donors_[cell]; donors != 0; donors &= donors - 1) {
      cells.push_back(cell + offsets_[std::countr_zero(donors)]);
    }
  }
}

void Drainage::overflow(const std::vector<Cell>& pits, const float* heights, Random random) {
  // All that drains already is basin 0.
  Buffer<Cell> basin_of(ways_.size(), 0);
  in_runs(pits.size(), [&](std::size_t first, std::size_t end) {
    std::vector<Cell> cells;
    for (std::size_t pit = first; pit < end; ++pit) {
      cells.clear();
      add_upstream(pits[pit], cells);
      for (const Cell cell : cells) {
        basin_of[cell] = static_cast<Cell>(pit + 1);
      }
    }
  });
  const auto width = static_cast<Cell>(window_.width());
  std::vector<std::vector<Saddle>> saddles(window_.height() - 1);
  parallel_rows(window_, [&](std::int64_t j) {
    const auto row = static_cast<Cell>(j - window_.south);
    for (Cell cell = row * width; cell < (row + 1) * width - 1 && j < window_.north - 1; ++cell) {
      for (const Cell other : {cell + 1, cell + width}) {
        if (basin_of[cell] != basin_of[other]) {
          const std::uint64_t chance = random.bits(static_cast<std::uint64_t>(cell) + other);
          saddles[row].push_back({saddle_rank(std::max(heights[cell], heights[other]), chance), cell, other});
        }
      }
    }
  });
  for (const Saddle& saddle : spillways(saddles, basin_of, pits.size() + 1)) {
    turn_round(saddle.from, saddle.to);
  }
}

// Reverses the stream that runs from `from` down to its pit, and leads it on to `to`.
void Drainage::turn_round(Cell from, Cell to) {
  auto way = static_cast<std::uint8_t>(std::ranges::find(offsets_, to - from) - offsets_.begin());
  for (Cell cell = from;;) {
    const std::uint8_t old = std::exchange(ways_[cell], way);
    if (old == kPit) {
      return;
    }
    cell += offsets_[old];
    way = (old + 4) % 8;
  }
}

void Drainage::for_each_system(const std::function<void(std::span<const Cell>)>& work) const {
  in_runs(mouths_.size(), [&](std::size_t first, std::size_t end) {
    std::vector<Cell> cells;
    for (std::size_t mouth = first; mouth < end; ++mouth) {
      add_upstream(mouths_[mouth], cells);
    }
    work(cells);
  });
}

}  // namespace croft
