#include "croft/algorithms/walls/openings.hpp"

#include <algorithm>
#include <map>

#include "croft/algorithms/curves/segment_math.hpp"
#include "croft/algorithms/walls/wall_runs.hpp"

namespace croft {
namespace {

constexpr Metres kOpeningSlack = 1e-6;

bool is_chosen(const WallRun& run, const OpeningRule& rule) {
  const auto named = [&](const Room* room) { return room != nullptr && room->name == rule.room; };
  if (!rule.room.empty() && !named(run.left) && !named(run.right)) {
    return false;
  }
  const bool outer = is_indoors(run.left) && !is_indoors(run.right);
  switch (rule.walls) {
    case WallSort::outer:
      return outer;
    case WallSort::inner:
      return is_indoors(run.right) && run.left != run.right;
    case WallSort::outside:
      return (run.left == nullptr) != (run.right == nullptr);
    case WallSort::courtyard:
      return outer && run.right != nullptr;
    default:
      return true;
  }
}

// How far a wall that bends reaches to either side of an opening's chord.
Range depth_of_bend(const WallRun& run, Range along, const Opening& opening) {
  // So that the cut does not graze a face.
  constexpr Metres kClearance = 0.01;
  const Metres half = run.walls[0].half();
  Range depth;
  double cosine = 1;
  for (std::size_t index = run.index_at(along.low); index <= run.index_at(along.high); ++index) {
    const Wall& wall = run.walls[index];
    cosine = std::min(cosine, dot(wall.direction, opening.direction));
    const Metres right = run.starts[index] > along.low ? cross(wall.ends[0].at - opening.at, opening.direction) : 0;
    depth = {std::min(depth.low, right), std::max(depth.high, right)};
  }
  if (depth.high - depth.low < kOpeningSlack) {
    return {-half, half};
  }
  const Metres reach = half / std::max(cosine * cosine, 0.25) + kClearance;
  return {depth.low - reach, depth.high + reach};
}

Opening opening_in(const Storey& storey, const WallRun& run, Metres middle, const OpeningRule& rule) {
  const Range along{middle - rule.width / 2, middle + rule.width / 2};
  const Vec2 from = run.place_at(along.low), to = run.place_at(along.high);
  const Wall& first = run.walls[run.index_at(along.low)];
  const Wall& last = run.walls[run.index_at(along.high)];
  const Range levels{storey.level_of(first, from), storey.level_of(last, to)};
  const Metres lowest = std::min(levels.low, levels.high);
  Opening opening{.rule = &rule,
                  .storey = storey.number,
                  .at = part_way(from, to, 0.5),
                  .direction = first.direction == last.direction ? first.direction : unit_or_zero(to - from),
                  .heights = {lowest + rule.sill, std::max(levels.low, levels.high) + rule.sill + rule.height},
                  .left = run.left,
                  .right = run.right};
  opening.depth = depth_of_bend(run, along, opening);
  opening.bottomless = storey.number == 0 && rule.sill == 0 &&
                       std::ranges::all_of(first.ends, [](const WallEnd& end) { return end.heights.low >= end.base; });
  return opening;
}

bool collide(const Opening& a, const Opening& b, Metres margin) {
  const Vec2 apart = b.at - a.at;
  return a.heights.low < b.heights.high - kOpeningSlack && b.heights.low < a.heights.high - kOpeningSlack &&
         length(apart) < (a.rule->width + b.rule->width) / 2 + margin - kOpeningSlack &&
         std::abs(dot(a.direction, b.direction)) > 0.7 &&
         std::abs(
             cross(apart, unit_or_zero(a.direction + b.direction * (dot(a.direction, b.direction) > 0 ? 1 : -1)))) <
             a.depth.high - a.depth.low;
}

class OpeningPlacer {
 public:
  void at_place(const Storey& storey, std::span<const WallRun> runs, const OpeningRule& rule, std::size_t place) {
    const Vec2 at = (*rule.places)[place].at;
    const WallRun* best = nullptr;
    Metres least = kOpeningReach;
    Metres middle = 0;
    for (const WallRun& run : runs) {
      for (std::size_t index = 0; index < run.walls.size(); ++index) {
        const Wall& wall = run.walls[index];
        const Approach nearest = approach(wall.ends[0].at - at, wall.ends[1].at - at);
        if (const Metres distance = std::sqrt(nearest.squared_distance);
            best == nullptr ? distance <= least + wall.half() : distance < least) {
          least = distance;
          best = &run;
          middle = run.starts[index] + nearest.fraction * wall.span();
        }
      }
    }
    if (best != nullptr && rule.sill < storey.height_of(best->walls[0]) &&
        best->clear.high - best->clear.low >= rule.width - kOpeningSlack) {
      middle = std::max(std::min(middle, best->clear.high - rule.width / 2), best->clear.low + rule.width / 2);
      Opening opening = opening_in(storey, *best, middle, rule);
      opening.place = place;
      add(opening, 0);
    }
  }

  void by_rule(const Storey& storey, std::span<const WallRun> runs, const OpeningRule& rule) {
    std::vector<const WallRun*> chosen;
    for (const WallRun& run : runs) {
      if (is_chosen(run, rule) && room_along(run) >= rule.width + 2 * rule.margin - kOpeningSlack &&
          rule.sill + rule.height <= storey.height_of(run.walls[0]) + kOpeningSlack) {
        chosen.push_back(&run);
      }
    }
    if (rule.spacing == 0) {
      once_between_spaces(storey, chosen, rule);
      return;
    }
    for (const WallRun* run : chosen) {
      // Each stands in the middle of its share of the wall, so the shares must be wide enough.
      const double most = std::floor((room_along(*run) + kOpeningSlack) / (rule.width + 2 * rule.margin));
      const int count = static_cast<int>(std::max(1.0, std::min(std::round(room_along(*run) / rule.spacing), most)));
      for (int share = 0; share < count; ++share) {
        add(opening_in(storey, *run, run->clear.at((share + 0.5) / count), rule), rule.margin);
      }
    }
  }

  std::vector<Opening> openings;

 private:
  static Metres room_along(const WallRun& run) { return run.clear.high - run.clear.low; }

  void once_between_spaces(const Storey& storey, std::vector<const WallRun*> runs, const OpeningRule& rule) {
    // In whole millimetres, so that rounding does not choose between walls of one length.
    std::ranges::stable_sort(runs, {}, [](const WallRun* run) { return -std::round(room_along(*run) * 1000); });
    for (const WallRun* run : runs) {
      const auto serves = [&](const Opening* opening) {
        return opening->rule->kind == rule.kind && opening->storey == storey.number &&
               std::minmax(opening->left, opening->right, std::less()) ==
                   std::minmax(run->left, run->right, std::less());
      };
      if (std::ranges::none_of(openings, [&](const Opening& opening) { return serves(&opening); })) {
        add(opening_in(storey, *run, run->clear.at(0.5), rule), rule.margin);
      }
    }
  }

  void add(const Opening& opening, Metres margin) {
    const Metres reach = (opening.rule->width + widest_) / 2 + margin;
    for (auto near = by_x_.lower_bound(opening.at.x - reach);
         near != by_x_.end() && near->first <= opening.at.x + reach; ++near) {
      if (collide(openings[near->second], opening, margin)) {
        return;
      }
    }
    widest_ = std::max(widest_, opening.rule->width);
    by_x_.emplace(opening.at.x, openings.size());
    openings.push_back(opening);
  }

  std::multimap<double, std::size_t> by_x_;
  Metres widest_ = 0;
};

}  // namespace

Loop Opening::outline() const {
  const Vec2 ahead = direction * (rule->width / 2);
  const Vec2 near = at - left_of(direction) * depth.high, far = at - left_of(direction) * depth.low;
  return {near - ahead, near + ahead, far + ahead, far - ahead};
}

std::vector<Opening> place_openings(std::span<const Storey> storeys, std::span<const OpeningRule> rules) {
  std::vector<std::vector<WallRun>> runs(storeys.size());
  std::ranges::transform(storeys, runs.begin(), runs_of);
  OpeningPlacer placer;
  for (const OpeningRule& rule : rules) {
    for (std::size_t index = 0; index < storeys.size(); ++index) {
      const Storey& storey = storeys[index];
      if (!rule.places && rule.storey.value_or(storey.number) == storey.number) {
        placer.by_rule(storey, runs[index], rule);
      }
      for (std::size_t place = 0; rule.places && place < rule.places->size(); ++place) {
        if (const OpeningPlace& wanted = (*rule.places)[place];
            wanted.storey == storey.number && !storey.walls.empty()) {
          placer.at_place(storey, runs[index], rule, place);
        }
      }
    }
  }
  return std::move(placer.openings);
}

}  // namespace croft
