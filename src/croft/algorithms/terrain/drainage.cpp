#include "croft/algorithms/terrain/drainage.hpp"

#include <bit>
#include <cstring>

#include "croft/algorithms/terrain/rows.hpp"
#include "croft/algorithms/terrain/spillways.hpp"

namespace croft {
namespace {

using Cell = Drainage::Cell;

// Roots are dealt out in this many runs, whatever the threads.
constexpr std::size_t kRuns = 64;

void in_runs(std::size_t count, const std::function<void(std::size_t, std::size_t)>& work) {
  parallel_for(kRuns, [&](std::size_t run) { work(count * run / kRuns, count * (run + 1) / kRuns); });
}

}  // namespace

Drainage::Drainage(const Raster& heights, const DrainageOptions& options)
    : window_(heights.window()), ways_(window_.size()), donors_(window_.size()) {
  const auto up = static_cast<Cell>(window_.width());
  offsets_ = {1, up + 1, up, up - 1, -1, -up - 1, -up, 1 - up, 0, 0};
  choose_ways(heights, options);
  const std::vector<Cell> pits = cross_flats(cells_of(heights), options.random);
  find_donors();
  mouths_ = cells_with(kLeaves);
  if (!pits.empty()) {
    overflow(pits, cells_of(heights), options);
    find_donors();
    std::ranges::copy(cells_with(kPit), std::back_inserter(mouths_));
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

// Leads water over level ground to where it falls away, or else to one pit. Returns the pits that are left.
std::vector<Cell> Drainage::cross_flats(const float* heights, Random random) {
  const std::vector<Cell> stuck = cells_with(kPit);
  std::vector<Cell> front;
  // The front advances at random places, so the ways across wind.
  const auto spread = [&] {
    while (!front.empty()) {
      std::swap(front.back(), front[(random.bits(front.back() + front.size()) >> 32) * front.size() >> 32]);
      const Cell cell = front.back();
      front.pop_back();
      for (int way = 0; way < 8; ++way) {
        const Cell other = cell - offsets_[way];
        if (static_cast<std::size_t>(other) < ways_.size() && ways_[other] == kPit && heights[other] == heights[cell]) {
          ways_[other] = static_cast<std::uint8_t>(way);
          front.push_back(other);
        }
      }
    }
  };
  for (const Cell cell : stuck) {
    for (int way = 0; way < 8; ++way) {
      if (const Cell other = cell + offsets_[way]; ways_[other] != kPit && heights[other] == heights[cell]) {
        front.push_back(other);
      }
    }
  }
  spread();
  std::vector<Cell> pits;
  for (const Cell cell : stuck) {
    if (ways_[cell] == kPit) {
      pits.push_back(cell);
      ways_[cell] = kLeaves;
      front.push_back(cell);
      spread();
      ways_[cell] = kPit;
    }
  }
  return pits;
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
      const auto back = static_cast<std::uint8_t>((way + 4) % 8);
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

void Drainage::overflow(const std::vector<Cell>& pits, const float* heights, const DrainageOptions& options) {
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
  std::vector<std::vector<Saddle>> found(kRuns);
  parallel_for(kRuns, [&](std::size_t run) {
    // Of the saddles between two basins only the lowest can matter, so one is remembered for each pair seen of late.
    std::array<std::size_t, 4096> latest{};
    std::vector<Saddle>& saddles = found[run];
    const auto see = [&](Cell a, Cell b) {
      const auto [from, to] = basin_of[a] < basin_of[b] ? std::pair(a, b) : std::pair(b, a);
      const auto chance = static_cast<std::uint32_t>(options.random.bits(static_cast<std::uint64_t>(a) + b));
      const Saddle saddle{std::max(heights[a], heights[b]), chance, from, to, basin_of[from], basin_of[to]};
      std::size_t& index = latest[combine(saddle.from_basin, saddle.to_basin) % latest.size()];
      if (index < saddles.size() && saddles[index].from_basin == saddle.from_basin &&
          saddles[index].to_basin == saddle.to_basin) {
        saddles[index] = std::min(saddles[index], saddle);
      } else {
        index = saddles.size();
        saddles.push_back(saddle);
      }
    };
    // Where a row wraps round, both cells are on the edge, and so in basin 0.
    const std::size_t count = ways_.size() - width;
    const auto end = static_cast<Cell>(count * (run + 1) / kRuns);
    for (auto cell = static_cast<Cell>(count * run / kRuns); cell < end; ++cell) {
      if (basin_of[cell] != basin_of[cell + 1]) {
        see(cell, cell + 1);
      }
      if (basin_of[cell] != basin_of[cell + width]) {
        see(cell, cell + width);
      }
    }
  });
  std::vector<Saddle> saddles;
  for (const std::vector<Saddle>& some : found) {
    saddles.insert(saddles.end(), some.begin(), some.end());
  }
  std::vector<float> floors(pits.size() + 1);
  std::ranges::transform(pits, floors.begin() + 1, [&](Cell pit) { return heights[pit]; });
  for (const Saddle& saddle : spillways(std::move(saddles), floors, options.overflow_depth)) {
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
